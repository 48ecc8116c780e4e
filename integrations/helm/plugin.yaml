# A post-renderer for Helm 4. It runs the promshift on the PATH; --post-renderer-args adds arguments.
apiVersion: v1
type: postrenderer/v1
name: promshift
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: promshift
      args: [fix, "-", --fail-on, never]
