# Scales the replicas by whichever of three signals asks for the most: how busy their workers are, how
# many chunks of jobs wait in the store, and their CPU use. The first two need prometheus-adapter, with
# these rules:
#
#   rules:
#     - seriesQuery: puzzled_load{namespace!="",pod!=""}
#       resources: {overrides: {namespace: {resource: namespace}, pod: {resource: pod}}}
#       metricsQuery: max by (<<.GroupBy>>) (avg_over_time(<<.Series>>{<<.LabelMatchers>>}[1m]))
#   externalRules:
#     - seriesQuery: puzzled_jobs_waiting{namespace!=""}
#       resources: {overrides: {namespace: {resource: namespace}}}
#       metricsQuery: max(<<.Series>>{<<.LabelMatchers>>})
#
# Every replica reports the same puzzled_jobs_waiting, so a sum would multiply it.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: puzzled
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: puzzled}
  minReplicas: 3
  maxReplicas: 12
  metrics:
    - type: Pods
      pods:
        metric: {name: puzzled_load}
        target: {type: AverageValue, averageValue: 800m}
    - type: External
      external:
        metric: {name: puzzled_jobs_waiting}
        target: {type: AverageValue, averageValue: "4"}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
