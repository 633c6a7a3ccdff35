- name: a route that chooses another class moves out, and the others keep their Ingress
  steps:
  - &running
    settings: {ingressClassName: public, allowedIngressClasses: [internal], allowedGateways: [gateways/*]}
    running: {image: 'shop:1', port: {containerPort: 8080}, routes: [{host: a.example.com}, &b {host: b.example.com}], access: {inbound: {}}}
  - edit: {routes: [{host: a.example.com, ingressClassName: internal}, *b]}
    sync: {rolls: false, children: {Ingress/shop: {spec: {ingressClassName: public, rules: [{}, {}]}}}}
  - cluster: converge
    sync: {is: Ready, children: {Ingress/shop: {spec: {ingressClassName: public, rules: [*b]}}}}

- name: an Ingress stays until the chosen Gateway has accepted the route, and both proxies are admitted
  steps:
  - *running
  - &toGateway
    edit: {routes: [{host: a.example.com, gateway: &partners {name: partners, namespace: gateways}}]}
    settled:
      reason: RouteNotAccepted
      routes: ['Ingress/shop: a.example.com shop:8080', &onGateway 'HTTPRoute/shop: a.example.com shop:8080']
      children: {NetworkPolicy/shop: {spec: {ingress: [{from: [&gateways {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: gateways}}}, {}, {}, {}]}]}}}
  - cluster: converge
    sync: {is: Ready, routes: [*onGateway], children: {NetworkPolicy/shop: {spec: {ingress: [{from: [*gateways]}]}}}}

- name: a class that the platform does not allow is named, and the route stays as it was
  steps:
  - *running
  - edit: {routes: [{host: a.example.com, ingressClassName: admin}, *b]}
    settled:
      reason: InvalidSpec
      message: 'spec.routes[0].ingressClassName: Forbidden: "admin" is not among the platform''s settings.allowedIngressClasses'
      omits: '"ingressClassName":"admin"'
      routes: ['Ingress/shop: a.example.com shop:8080', 'Ingress/shop: b.example.com shop:8080']

- name: a Gateway that the platform withdraws loses its route
  steps:
  - *running
  - *toGateway
  - cluster: converge
  - settings: {allowedGateways: [gateways/*], profiles: [{name: strict, namespaces: ['*'], allowedGateways: []}]}
    settled: {reason: InvalidSpec, message: '"gateways/partners" is not among', children: {HTTPRoute/shop: null}}

- name: an Ingress never loses its class in place, because only a new one gets the cluster's default
  steps:
  - settings: {allowedIngressClasses: [internal]}
    running: {image: 'shop:1', port: {containerPort: 8080}, routes: [{host: b.example.com, ingressClassName: internal}]}
  - {edit: {routes: [*b]}, sync: {children: {Ingress/shop: {spec: {ingressClassName: internal, rules: [*b]}}}}}
  - cluster: converge
    sync: {is: Ready, omits: internal, routes: ['Ingress/shop-1d32c5084a360e58: b.example.com shop:8080']}

- name: only the platform's own Gateway has default listeners, also when a route names it
  steps:
  - settings: {gateway: {name: public, sectionName: http}, allowedGateways: ['*']}
    running: {image: 'shop:1', port: {containerPort: 8080}, routes: [{host: a.example.com, gateway: {name: public}}]}
    sync: {children: {HTTPRoute/shop: {spec: {parentRefs: [{name: public, sectionName: http}]}}}}
  - {edit: {routes: [{host: a.example.com, gateway: *partners}]}, cluster: converge}
  - sync: {children: {HTTPRoute/shop: {spec: {parentRefs: [{name: partners, sectionName: null}]}}}}

- name: a default backend has no URL and no certificate, and moves to a Gateway as a route for every host
  steps:
  - settings: {profiles: [{name: tls, namespaces: ['*'], routes: {tls: {}}}]}
    running: &catchAll {image: 'shop:1', port: {containerPort: 8080}, routes: [{defaultBackend: true}]}
    sync: {status: {urls: null}, children: {Ingress/shop: &default {spec: {defaultBackend: {service: {name: shop}}, rules: null, tls: null}}}}
  - settings: {gateway: {name: public}}
    settled: {children: {Ingress/shop: *default, HTTPRoute/shop: {spec: {hostnames: null, rules: [{matches: [{path: {type: PathPrefix, value: /}}]}]}}}}
  - {cluster: converge, sync: {is: Ready, children: {Ingress/shop: null}}}

- name: a default backend takes every host, so a list of hosts rules it out
  steps:
  - settings: {allowedHosts: ['*.example.com']}
    edit: *catchAll
    settled: {reason: InvalidSpec, message: 'spec.routes[0].defaultBackend: Forbidden', children: {Ingress/shop: null}}

- name: a Gateway reads an ImplementationSpecific path by its looks
  steps:
  - settings: {gateway: {name: public}}
    running:
      image: 'shop:1'
      port: {containerPort: 8080}
      routes: [{host: a.example.com, path: /v1.0, pathType: ImplementationSpecific}, {host: a.example.com, path: /api/(.*), pathType: ImplementationSpecific}]
    sync:
      urls: ['http://a.example.com/v1.0']
      children: {HTTPRoute/shop: {spec: {rules: [{matches: [{path: {type: PathPrefix}}]}, {matches: [{path: {type: RegularExpression}}]}]}}}

- name: a canary gets its weight on a chosen Gateway, and an Ingress beside it stays on the stable Pods
  steps:
  - settings: {allowedGateways: ['*']}
    running:
      image: 'shop:1'
      port: {containerPort: 8080}
      routes: [{host: a.example.com, gateway: *partners}, *b]
      rollout: {canary: {steps: [{weight: 20, manual: true}]}}
  - edit: {image: 'shop:2'}
    cluster: play
    sync:
      reason: AwaitingPromotion
      routes: ['Ingress/shop-1d32c5084a360e58: b.example.com shop:8080', 'HTTPRoute/shop: a.example.com shop:8080=80 shop-canary:8080=20']
      children: {Service/shop: {spec: {selector: {platform.shubforge.dev/track: stable}}}}
