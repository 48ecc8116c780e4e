{{- /* This file is generated from the mixin. */ -}}
groups:
- name: {{ include "name" . }}
  rules:
  - alert: {{ .Values.prefix }}TwoKeys
    {{- if .Values.strict }}
    expr: first > 0
    {{- else }}
    expr: second > 0
    {{- end }}
    annotations:
      summary: Pod {{`{{`}} $labels.pod {{`}}`}} on {{ "{{ $labels.node }}" }}
      total: '{{`{{ query "sum(all{job=\"a\"})" | first | value }}`}}'
  - alert: TagsOnTheirOwnLines
    expr: |
{{- if .Values.one }}
      one
  {{- else if .Values.two }}
      two
{{- else }}
      {{ .Values.three }}
{{- end }}
{{- with .Values.labels }}
    labels:
        {{- toYaml . | nindent 6 }}
{{- end }}
  - alert: OnlyOneBranchAtATime
    expr: {{ if .Values.a }}"left > 0"{{ else }}{{ if .Values.b }}'middle > 0'{{ else }}"right > 0"{{ end }}{{ end }}
  - alert: ContinuedByATag
    expr: |
      start +
{{ .Values.rest | indent 6 }}
  - alert: FollowedByKeys
    expr: whole > 0
        {{- toYaml .Values.more | nindent 4 }}
  - alert: NameJoinedByTrimming
    expr: prefix_ {{- .Values.suffix }} > {{/* a comment */}}{{ $limit := 1 }}{{ $limit }}
  - alert: NothingOfItsOwn
    expr:
      {{ .Values.query }}
  - alert: NothingOfItsOwnOnOneLine
    expr: {{ .Values.query | quote }}
