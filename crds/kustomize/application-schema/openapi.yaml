# Generated from crds/v1alpha1 by `go generate ./crds/...`. Do not edit.
definitions:
  applications.platform.shubforge.dev:
    properties:
      spec:
        properties:
          additionalPorts:
            type: array
            x-kubernetes-list-map-keys:
            - name
            x-kubernetes-patch-strategy: merge
          env:
            type: array
            x-kubernetes-list-map-keys:
            - name
            x-kubernetes-patch-strategy: merge
          hostAliases:
            type: array
            x-kubernetes-list-map-keys:
            - ip
            x-kubernetes-patch-strategy: merge
          imagePullSecrets:
            type: array
            x-kubernetes-list-map-keys:
            - name
            x-kubernetes-patch-strategy: merge
          initContainers:
            items:
              properties:
                env:
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-patch-strategy: merge
                lifecycle:
                  properties:
                    postStart:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                    preStop:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                mounts:
                  type: array
                  x-kubernetes-list-map-keys:
                  - mountPath
                  x-kubernetes-patch-strategy: merge
            type: array
            x-kubernetes-list-map-keys:
            - name
            x-kubernetes-patch-strategy: merge
          lifecycle:
            properties:
              postStart:
                properties:
                  httpGet:
                    properties:
                      httpHeaders:
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-patch-strategy: merge
              preStop:
                properties:
                  httpGet:
                    properties:
                      httpHeaders:
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-patch-strategy: merge
          migration:
            properties:
              env:
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-patch-strategy: merge
          mounts:
            type: array
            x-kubernetes-list-map-keys:
            - mountPath
            x-kubernetes-patch-strategy: merge
          postMigration:
            properties:
              env:
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-patch-strategy: merge
          probes:
            properties:
              liveness:
                properties:
                  httpGet:
                    properties:
                      httpHeaders:
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-patch-strategy: merge
              readiness:
                properties:
                  httpGet:
                    properties:
                      httpHeaders:
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-patch-strategy: merge
              startup:
                properties:
                  httpGet:
                    properties:
                      httpHeaders:
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-patch-strategy: merge
          schedules:
            items:
              properties:
                env:
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-patch-strategy: merge
            type: array
            x-kubernetes-list-map-keys:
            - name
            x-kubernetes-patch-strategy: merge
          sidecars:
            items:
              properties:
                env:
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-patch-strategy: merge
                lifecycle:
                  properties:
                    postStart:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                    preStop:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                mounts:
                  type: array
                  x-kubernetes-list-map-keys:
                  - mountPath
                  x-kubernetes-patch-strategy: merge
                ports:
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-patch-strategy: merge
                probes:
                  properties:
                    liveness:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                    readiness:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                    startup:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
            type: array
            x-kubernetes-list-map-keys:
            - name
            x-kubernetes-patch-strategy: merge
          topologySpreadConstraints:
            type: array
            x-kubernetes-list-map-keys:
            - topologyKey
            - whenUnsatisfiable
            x-kubernetes-patch-strategy: merge
          workers:
            items:
              properties:
                env:
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-patch-strategy: merge
                ports:
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-patch-strategy: merge
                probes:
                  properties:
                    liveness:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                    readiness:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
                    startup:
                      properties:
                        httpGet:
                          properties:
                            httpHeaders:
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-patch-strategy: merge
            type: array
            x-kubernetes-list-map-keys:
            - name
            x-kubernetes-patch-strategy: merge
    x-kubernetes-group-version-kind:
    - group: platform.shubforge.dev
      kind: Application
      version: v1alpha1
