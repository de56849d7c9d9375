# Starts SeaweedFS as an S3 server that has the bucket named by BUCKET. The chart and compose both run this.
set -eu

admin() { echo "$1" | weed shell -master=127.0.0.1:9333 -filer=127.0.0.1:8888; }
until admin s3.bucket.list | grep -qw "$BUCKET"; do
  admin "s3.bucket.create -name $BUCKET" || sleep 1
done &

# The master, the volume server and the filer ask for no credentials, so they listen on loopback only.
exec weed server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false \
  -master.volumeSizeLimitMB=1024 -volume.max=1000 -volume.preStopSeconds=0 \
  -s3 -s3.ip.bind=0.0.0.0 -s3.port=8333 -s3.port.iceberg=0 -s3.iam=false
