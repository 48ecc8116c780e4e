# not a component name
format: 1
component: my shop # here
