import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

PODS = {f"web-{number}": "app=web" for number in range(7)} | {"db-0": "app=db"}
RESOURCE = {"name": "pods", "singularName": "pod", "namespaced": True, "kind": "Pod", "verbs": ["get", "list"]}
DISCOVERY = {
    "/version": {"major": "1", "minor": "32", "gitVersion": "v1.32.0"},
    "/api": {"kind": "APIVersions", "versions": ["v1"]},
    "/apis": {"kind": "APIGroupList", "apiVersion": "v1", "groups": []},
    "/api/v1": {"kind": "APIResourceList", "groupVersion": "v1", "resources": [RESOURCE]},
}


def pod(name):
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "prod"}}


class Api(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        selector = parse_qs(url.query).get("labelSelector")
        items = [pod(name) for name, label in PODS.items() if selector in (None, [label])]
        pages = DISCOVERY | {f"/api/v1/namespaces/prod/pods/{name}": pod(name) for name in PODS}
        pages["/api/v1/namespaces/prod/pods"] = {"apiVersion": "v1", "kind": "PodList", "items": items}
        code = 200 if url.path in pages else 403 if "/closed/" in url.path else 404
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(pages.get(url.path, {})).encode())

    def log_request(self, *_):
        self.server.methods.add(self.command)


@pytest.fixture(autouse=True)
def cluster(preview):
    if not shutil.which("kubectl"):
        pytest.skip("kubectl is not installed")
    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as server:
        server.methods = set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        config = {
            "clusters": [{"name": "test", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}],
            "contexts": [{"name": "test", "context": {"cluster": "test"}}],
            "current-context": "test",
        }
        (preview.workspace / "cluster.json").write_text(json.dumps(config))
        (preview.workspace / "db.json").write_text(json.dumps(pod("db-0")))
        preview.env["KUBECONFIG"] = str(preview.workspace / "cluster.json")
        yield
        server.shutdown()
    assert server.methods <= {"GET"}


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (
            "kubectl -n prod delete pods -l app=web --force --grace-period 0",
            "selects 7 objects: pod/web-0, pod/web-1, pod/web-2, pod/web-3, pod/web-4 and 2 more",
        ),
        ("kubectl delete pod db-0 missing --namespace=prod --context test", "selects 1 object: pod/db-0"),
        ("kubectl delete -f db.json", "selects 1 object: pod/db-0"),
        ("kubectl delete pods -n prod -l app=none", "selects no objects"),
    ],
)
async def test_the_selected_objects_are_named(preview, command, line):
    assert await preview(command) == [f"kubectl delete: {line}"]


async def test_a_refusal_is_not_shown_as_nothing_selected(preview):
    (line,) = await preview("kubectl delete pods --all -n closed")
    assert line.startswith("kubectl delete could not be measured: Error from server (Forbidden)")


@pytest.mark.parametrize(
    "command",
    [
        "kubectl delete $(cat names)",
        "kubectl delete -k overlays",
        "cat db.json | kubectl delete -f -",
        "kubectl config use-context other && kubectl delete pod db-0",
    ],
)
async def test_where_it_cannot_tell_nothing_is_asked(preview, command):
    (line,) = await preview(command)
    assert line.startswith("kubectl delete could not be measured: ")
    assert preview.probes == []
