apiVersion: batch/v1
kind: Job
metadata:
  name: reposcan-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000 }
      containers:
        - name: merge
          image: registry.example.com/reposcan
          workingDir: /data
          command: [reposcan, merge, inventories, --output, organisation.json]
          resources:
            requests: { cpu: "1", memory: 2Gi }
          volumeMounts: [{ name: data, mountPath: /data }]
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: reposcan }
