# What an Application does not have, or has in another form.
apiVersion: apps/v1
kind: Deployment
metadata: {name: dns.agent, annotations: {example.com/owner: a}}
spec:
  paused: true
  selector: {matchLabels: {app: dns}}
  template:
    metadata: {labels: {app: dns}}
    spec:
      hostNetwork: true
      futureField: {enabled: true}
      securityContext: {sysctls: [{name: a, value: b}]}
      containers:
      - name: dns
        image: dns:1
        env: [{name: A, value: first}, {name: A, value: last}]
        ports:
        - {name: dns, containerPort: 53, protocol: UDP, hostPort: 53}
        - {name: dns-tcp, containerPort: 53}
        - {name: health, containerPort: 8080}
        readinessProbe: {httpGet: {host: localhost, port: health}}
        securityContext: {privileged: true, runAsUser: 5, runAsNonRoot: true}
        volumeMounts:
        - {name: host, mountPath: /host}
        - {name: pod, mountPath: pod, mountPropagation: HostToContainer}
      - {name: logs, image: "logs:1"}
      volumes:
      - {name: host, hostPath: {path: /var/run}}
      - {name: unused, emptyDir: {}}
      - {name: pod, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
---
apiVersion: v1
kind: Service
metadata: {name: dns}
spec:
  clusterIP: 10.96.0.10
  publishNotReadyAddresses: true
  selector: {app: dns}
  ports:
  - {name: dns, port: 53, protocol: UDP}
  - {name: dns-tcp, port: 53}
  - {name: http-health, port: 80, targetPort: health}
  - {name: other, port: 81, targetPort: missing}
---
apiVersion: v1
kind: Service
metadata: {name: dns-peers}
spec: {clusterIP: None, selector: {app: dns}, ports: [{port: 8080}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: dns}
spec: {scaleTargetRef: {kind: Deployment, name: dns.agent}, maxReplicas: 3}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: dns, annotations: {nginx.ingress.kubernetes.io/auth-url: "https://auth.example.com"}}
spec:
  ingressClassName: nginx
  defaultBackend: &backend {service: {name: dns, port: {number: 80}}}
  tls: [{hosts: [a.example.com, b.example.com]}]
  rules:
  - host: a.example.com
    http:
      paths:
      - {path: /exact, pathType: Exact, backend: *backend}
      - {path: "/v[0-9]", pathType: ImplementationSpecific, backend: *backend}
      - {path: /other, pathType: Prefix, backend: {service: {name: other, port: {number: 80}}}}
  - http: {paths: [{path: /, pathType: Prefix, backend: *backend}]}
---
{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: old}}
---
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
images: [{name: web, newTag: "2"}]
