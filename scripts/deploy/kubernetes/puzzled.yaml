# The replicas, their Service and their disruption budget. Set `image` to where you pushed it.
# The API keys are the entry `keys` of the Secret `puzzled-keys`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: puzzled
spec:
  selector:
    matchLabels: {app: puzzled}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: puzzled}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      automountServiceAccountToken: false
      # More than the drain, the grace period, and the 3 s that clients get to take their replies.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: puzzled
          image: puzzled:0.2.0
          args:
            - --store=redis://redis:6379
            - --store-password-file=/run/secrets/redis/password
            - --api-key-file=/run/secrets/puzzled/keys
            - --drain-ms=5000
            - --grace-ms=15000
          ports:
            - {name: http, containerPort: 8080}
          # --workers and --memory-mb follow from the limits.
          resources:
            limits: {cpu: "2", memory: 2Gi}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: redis-password, mountPath: /run/secrets/redis, readOnly: true}
            - {name: api-keys, mountPath: /run/secrets/puzzled, readOnly: true}
      volumes:
        - name: api-keys
          secret: {secretName: puzzled-keys}
        - name: redis-password
          secret: {secretName: redis}
---
apiVersion: v1
kind: Service
metadata:
  name: puzzled
spec:
  selector: {app: puzzled}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: puzzled
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: puzzled}
