apiVersion: v2
name: storage
version: 1.0.0
