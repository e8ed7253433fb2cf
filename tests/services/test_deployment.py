"""deploy/ and docker-compose.yml: against their schemas, and their commands run on loopback."""

import json
import re
import shlex
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

import kubernetes_validate
import pytest
import yaml

from load import answers
from processes import (
    certificates,
    environment,
    free_port,
    program,
    run_cli,
    running_postgres,
    running_redis,
    starting,
)

ROOT = Path(__file__).parents[2]
NAMES = ("gateway", "icon", "sequence", "pattern", "tag")


@cache
def built(overlay):
    # Some builds of kubectl ask the cluster for its version. This one's is a closed port of ours.
    with socket.socket() as closed, NamedTemporaryFile("w") as config:
        closed.bind(("127.0.0.1", 0))
        cluster = {"server": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        context = {"name": "none", "context": {"cluster": "none"}}
        clusters = [{"name": "none", "cluster": cluster}]
        json.dump({"clusters": clusters, "contexts": [context], "current-context": "none"}, config)
        config.flush()
        command = [program("kubectl"), "kustomize", ROOT / "deploy" / overlay]
        text = subprocess.check_output(command, env=environment(KUBECONFIG=config.name))
    by_kind = defaultdict(dict)
    for manifest in yaml.safe_load_all(text):
        by_kind[manifest["kind"]][manifest["metadata"]["name"]] = manifest
    return by_kind


def container(manifests, name):
    (only,) = manifests["Deployment"][name]["spec"]["template"]["spec"]["containers"]
    return only


class Loopback:
    """Rewrites the hosts and ports of a command line or setting to ones of this machine."""

    def __init__(self):
        self._ports = defaultdict(free_port)
        self.redis_port = None

    def __call__(self, text):
        text = re.sub(r"(0\.0\.0\.0|\b[a-z]+(?=:(87\d\d|6379)))", "127.0.0.1", text)
        text = re.sub(r"\b8719\b", "0", text)  # every pod has the same port for its metrics
        return re.sub(
            r"\b(87\d\d|6379)\b",
            lambda port: str(self.redis_port if port[0] == "6379" else self._ports[port[0]]),
            text,
        )


@pytest.mark.parametrize("overlay", ["base", "tls"])
def test_the_manifests_fit_kubernetes_schemas(overlay):
    for of_a_kind in built(overlay).values():
        for manifest in of_a_kind.values():
            kubernetes_validate.validate(manifest, "1.30", strict=True)


@pytest.mark.parametrize("overlay", ["base", "tls"])
@pytest.mark.parametrize("name", NAMES)
def test_each_process_is_probed_bounded_scaled_and_balanced(overlay, name):
    manifests = built(overlay)
    own = container(manifests, name)
    port = {port["name"]: port["containerPort"] for port in own["ports"]}["grpc"]
    assert f"--grpc-port={port}" in own["args"]
    for kind in ("startup", "readiness", "liveness"):
        checks = {k: v for k, v in own[f"{kind}Probe"].items() if isinstance(v, dict)}
        assert checks in ({"grpc": {"port": port}}, {"tcpSocket": {"port": "grpc"}})
    assert set(own["resources"]["limits"]) == set(own["resources"]["requests"]) == {"cpu", "memory"}
    scaling = manifests["HorizontalPodAutoscaler"][name]["spec"]
    assert (scaling["scaleTargetRef"]["name"], scaling["minReplicas"]) == (name, 2)
    service = manifests["Service"]["gateway-replicas" if name == "gateway" else name]["spec"]
    assert (service["clusterIP"], service["selector"]) == ("None", {"app": name})
    assert [each["port"] for each in service["ports"]] == [port]
    if name != "gateway":
        called = {v["name"]: v.get("value") for v in container(manifests, "gateway")["env"]}
        assert called[f"BARSMITH_{name.upper()}_SERVICE"].endswith(f"{name}:{port}")


@pytest.mark.parametrize("overlay", ["base", "tls"])
def test_the_manifests_commands_give_the_answers_of_one_process(overlay, tmp_path, client):
    manifests, here = built(overlay), Loopback()
    certificates(tmp_path / "tls")
    with ExitStack() as stack:
        database_url = stack.enter_context(running_postgres())
        secret = {"token": "a-token", "redis-password": "a-password", "database-url": database_url}

        def as_kubernetes_would(name):
            own, variables = container(manifests, name), {}

            def expanded(text):
                return re.sub(r"\$\((\w+)\)", lambda found: variables[found[1]], here(text))

            for source in own.get("envFrom", ()):
                for key, value in manifests["ConfigMap"][source["configMapRef"]["name"]][
                    "data"
                ].items():
                    variables[key] = here(value).replace("/tls/", f"{tmp_path}/tls/")
            for each in own["env"]:
                key = each.get("valueFrom", {}).get("secretKeyRef", {}).get("key")
                variables[each["name"]] = secret[key] if key else expanded(each["value"])
            return [expanded(argument) for argument in own["args"]], variables

        _, redis, _ = stack.enter_context(running_redis(*as_kubernetes_would("redis")[0]))
        here.redis_port = redis.get_connection_kwargs()["port"]
        redis.get_connection_kwargs()["password"] = secret["redis-password"]
        waits = []
        for name in NAMES:
            arguments, variables = as_kubernetes_would(name)
            waits.append(stack.enter_context(starting(tmp_path / name, *arguments, **variables)))
        servers = [ready() for ready in waits]

        assert all(server.client().is_serving() for server in servers)
        assert answers(servers[0].client(), "Edit a note") == answers(client, "Edit a note")
        assert servers[0].post("Complete", {}).json()["suggestions"]
        assert redis.dbsize()
        for server in servers:
            assert "process_resident_memory_bytes" in server.scrape()
            assert server.grpc.startswith("https://") == (overlay == "tls")


def test_the_compose_file_fits_its_schema():
    schema = ["--builtin-schema", "vendor.compose-spec"]
    command = [sys.executable, "-m", "check_jsonschema", *schema, ROOT / "docker-compose.yml"]
    assert subprocess.run(command).returncode == 0


def test_the_compose_files_commands_give_the_answers_of_one_process(tmp_path, client):
    services, here = (
        yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"],
        Loopback(),
    )
    with ExitStack() as stack:
        _, redis, _ = stack.enter_context(running_redis(*services["redis"]["command"][1:]))
        here.redis_port = redis.get_connection_kwargs()["port"]
        commands = [shlex.split(here(services[name]["command"])) for name in NAMES]
        waits = [stack.enter_context(starting(tmp_path, *command)) for command in commands]
        gateway, *_ = (ready() for ready in waits)
        for name in NAMES:
            check = map(here, services[name]["healthcheck"]["test"][2:])
            assert run_cli(tmp_path, *check).returncode == 0

        assert answers(gateway.client(), "Edit a note") == answers(client, "Edit a note")
        assert redis.dbsize()
