- name: a class that cannot change is reported, and the rest of the Service follows the spec
  steps:
  - &balanced
    running: {image: 'shop:1', port: {containerPort: 8080}, service: {type: LoadBalancer, loadBalancerClass: example.com/a}}
    cluster: recordLastApplied
  - edit: {service: {loadBalancerClass: example.com/b, sessionAffinity: ClientIP}}
    settled:
      reason: NotApplied
      is: Stalled
      message: spec.service.loadBalancerClass stays example.com/a
      children: {Service/shop: {spec: {loadBalancerClass: example.com/a, sessionAffinity: ClientIP}}}
  - {delete: Service/shop, settled: {is: Ready, children: {Service/shop: {spec: {loadBalancerClass: example.com/b}}}}}

- name: so is one that is taken out of the spec
  steps:
  - *balanced
  - {edit: {service: {loadBalancerClass: null}}, sync: {is: Stalled, message: stays example.com/a}}

- name: a Service that stops being a load balancer gives its class up
  steps:
  - *balanced
  - {edit: {service: null}, settled: {is: Ready, children: {Service/shop: {spec: {loadBalancerClass: null}}}}}

- name: a class that admission has set is no fault, and holding the Service does not claim it
  steps:
  - running: {image: 'shop:1', port: {containerPort: 8080}, service: {type: LoadBalancer}}
    cluster: recordLastApplied
  - patch: {Service/shop: {spec: {loadBalancerClass: service.k8s.aws/nlb}}}
    ask: {is: Ready, omits: aws}
  - {edit: {resources: {limits: {ram: 1}}}, ask: {reason: InvalidSpec, omits: aws}}

- name: a second family that the policy has added stays, until SingleStack takes it away
  steps:
  - running: {image: 'shop:1', port: {containerPort: 8080}, service: {ipFamilies: [IPv6], ipFamilyPolicy: PreferDualStack}}
  - patch: {Service/shop: &dual {spec: {ipFamilies: [IPv6, IPv4]}}}
    sync: {is: Ready, children: {Service/shop: *dual}}
  - edit: {service: {ipFamilyPolicy: null}}
    settled: {is: Ready, children: {Service/shop: {spec: {ipFamilies: [IPv6], ipFamilyPolicy: SingleStack}}}}
  - {edit: {service: {ipFamilies: [IPv4]}}, settled: {is: Stalled, message: 'ipFamilies[0] stays IPv6'}}
