# Each of SHARDS pods scans its share of the lines of mirrors.txt. Keep `completions` equal to SHARDS.
apiVersion: batch/v1
kind: Job
metadata:
  name: reposcan-scan
spec:
  completionMode: Indexed
  completions: 20
  parallelism: 20
  # A pod that dies is tried again, and goes on where it was. The others do not stop for it.
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000 }
      containers:
        - name: scan
          image: registry.example.com/reposcan
          workingDir: /data
          env: [{ name: SHARDS, value: "20" }]
          command:
            - bash
            - -c
            - |
                failed=0
                while read -r mirror; do
                  file="inventories/$(echo "$mirror" | tr ./ __).json"
                  commit=$(git --git-dir="$mirror" rev-parse HEAD) || { failed=1; continue; }
                  grep -qs "\"commit\": \"$commit\"" "$file" && continue
                  timeout 1800 reposcan scan "$mirror" --ref "$commit" --format json --output "$file" < /dev/null || failed=1
                done < <(awk -v n="$SHARDS" -v i="$JOB_COMPLETION_INDEX" 'NF && (NR - 1) % n == i' mirrors.txt)
                exit "$failed"
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 4Gi }
          volumeMounts: [{ name: data, mountPath: /data }]
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: reposcan }
