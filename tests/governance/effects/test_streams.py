"""Values that one command hands to another."""

import pytest

from governance.effects import Effect, analyze


@pytest.mark.parametrize(
    "command",
    [
        "aws ce get-cost-and-usage --time-period Start=$(date -d '-30 days' +%F),End=$(date +%F)",
        "aws s3 ls s3://$BUCKET/",
        "for b in $(aws s3api list-buckets --query 'Buckets[].Name' --output text); do aws s3 ls s3://$b; done",
        "for ns in $(kubectl get ns -o name | cut -d/ -f2); do kubectl get pods -n $ns; done",
        "kubectl get pods -n \"$NS\" | grep Crash | awk '{print $1}' | xargs -n1 kubectl logs",
        "kubectl get pods -o name | xargs kubectl describe",
        'kubectl get pods -o name | while read -r pod; do kubectl logs "$pod"; done',
        "echo $(( $(date +%s) - $(stat -c %Y app.log) ))",
        "dpkg -S $(which ls)",
        "for c in $(kubectl config get-contexts -o name); do kubectl --context $c get nodes; done",
        "cat users | xargs -n1 aws iam list-access-keys --user-name",
        "aws s3 ls s3://logs/$(date +%Y/%m/%d)/",
        "pod=$(kubectl get pods -o name | head -n1); kubectl exec $pod -- df -h",
        "kubectl get nodes -o name | while read -r node; do kubectl describe $node; done",
        "for set in $(kubectl get sts -o name); do kubectl rollout status $set; done",
        "for release in $(helm list -q); do helm status $release; done",
        "for p in $(gcloud projects list --format='value(projectId)'); do gcloud sql instances list --project $p; done",
        "for c in $(aws ecs list-clusters --query clusterArns --output text); do aws ecs list-tasks --cluster $c; done",
        "aws budgets describe-budgets --account-id $(aws sts get-caller-identity --query Account --output text)",
        "[[ $(df --output=pcent / | tr -dc 0-9) -gt 90 || $(grep -c ERROR app.log) -gt 0 ]]",
    ],
)
def test_a_value_that_is_known_to_be_a_name_or_a_number_is_no_flag(command):
    assert analyze(command).effect is Effect.READ


@pytest.mark.parametrize(
    "command",
    [
        "aws ec2 describe-vpcs --region $(date -f dates +%F)",
        "aws ec2 describe-vpcs --region $(date '+%F --debug')",
        "aws s3 ls s3://$(cat bucket)",
        "aws s3 ls $(aws ec2 describe-tags --query 'Tags[].Value' --output text)",
        "kubectl get pods | awk '{print $2}' | xargs kubectl logs",
        "kubectl get pods | xargs kubectl logs",
        "cat pods | xargs -n1 kubectl logs",
        "cat users | xargs -n2 aws iam list-access-keys --user-name",
        'kubectl logs $(kubectl get pods -o "$(cat format)")',
        "kubectl get pods -o name | cut -d/ -f2 | xargs kubectl describe",
        "kubectl get pods -o name | head 5 | xargs kubectl logs",
        "find . $(TZ='<-delete>0' date +%Z)",
        "for release in $(helm list -A); do helm status $release; done",
        "echo $(($(grep -c ERROR a.log b.log)))",
    ],
)
def test_any_other_value_may_be_one(command):
    assert analyze(command).effect is Effect.UNKNOWN


@pytest.mark.parametrize(
    "command",
    [
        *("pgrep -f sayso | xargs kill", "pid=$(pidof sayso); kill $pid", "kill $(lsof -ti:9720)", "fuser -k 9720/tcp"),
        *("ps aux | grep [s]ayso | awk '{print $2}' | xargs kill -9", "ls $SAYSO_HOME", "curl http://[::1]:9720/"),
        "ps aux | xargs kill | ps aux | grep sayso | xargs kill",
    ],
)
def test_sayso_is_out_of_reach_by_a_value_that_stands_for_it(command):
    assert any(finding.hardline for finding in analyze(command).findings)


@pytest.mark.parametrize("command", ["pgrep -a worker | grep -v sayso | xargs kill", "pgrep sayso; kill 4711"])
def test_other_processes_can_still_be_signalled(command):
    assert not any(finding.hardline for finding in analyze(command).findings)
