# One replica for every four chunks that wait. It needs an adapter that serves external metrics, with the
# query max(puzzled_jobs_waiting): every replica reports the same figure, so a sum would multiply it.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: puzzled
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: puzzled}
  minReplicas: 3
  maxReplicas: 12
  metrics:
    - type: External
      external:
        metric: {name: puzzled_jobs_waiting}
        target: {type: AverageValue, averageValue: "4"}
