apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "storage.name" . }}
spec:
  groups:
  - name: storage
    rules:
    - alert: VolumeErrors
      expr: |-
        sum by ({{ range .Values.labels }}{{ . }}, {{ end }}cluster) (
          rate(volume_operation_total_errors{
{{- if .Values.strict }}
            plugin_name!="",
{{- end }}
            job={{ .Values.job | quote }}
          }[{{ .Values.window | default "5m" }}])
        ) > 0
      annotations:
        summary: Cluster {{`{{`}} $labels.cluster {{`}}`}} fails volume operations
        total: '{{`{{ query "sum(volume_operation_total_errors{job=\"kcm\"})" | first | value }}`}}'
    - alert: NoBookmarks
      {{- if .Values.strict }}
      expr: absent(etcd_bookmark_counts{job="{{ .Values.job }}"})
      {{- else }}
      expr: "changes(etcd_bookmark_counts{job=\"{{ .Values.job }}\"}[1h]) == 0"
      {{- end }}
    - alert: FewBookmarks
      expr: {{ if .Values.strict }}'etcd_bookmark_counts < 10'{{ else }}"etcd_bookmark_counts < 1"{{ end }}
    - alert: ManyBookmarks
      expr: {{ .Values.query | default "etcd_bookmark_counts{job=\"api\"} > 100" | quote }}
    - record: job:volume_errors:rate
      expr: {{ include "storage.errorRate" . | quote }}
    {{- tpl (toYaml .Values.extraRules) . | nindent 4 }}
