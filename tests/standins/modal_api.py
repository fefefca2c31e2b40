"""The calls of Modal's gRPC API that one sandbox needs, with the SDK's own message types."""

import base64
import contextlib
import json
import socket
import time

from grpclib import GRPCError, Status
from grpclib.const import Cardinality, Handler
from grpclib.server import Server
from modal_proto import api_pb2 as api
from modal_proto import task_command_router_pb2 as router

from tests.standins.sandboxes import Sandboxes

TOKEN_ID, TOKEN_SECRET = "ak-stand-in", "as-stand-in"


class ModalApi(Sandboxes):
    @contextlib.asynccontextmanager
    async def serving(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = Server([self])
        await server.start(sock=listener)
        try:
            yield self
        finally:
            server.close()
            await self.close()

    def __mapping__(self):
        return {
            f"/{service.full_name}/{method.name}": self._handler(module, method)
            for module in (api, router)
            for service in module.DESCRIPTOR.services_by_name.values()
            for method in service.methods
            if hasattr(self, method.name)
        }

    def _handler(self, module, method):
        request_type, reply_type = method.input_type._concrete_class, method.output_type._concrete_class

        async def handle(stream):
            if module is api and stream.metadata.get("x-modal-token-secret") != TOKEN_SECRET:
                raise GRPCError(Status.UNAUTHENTICATED, "Token is invalid")
            async for fields in getattr(self, method.name)(await stream.recv_message()):
                await stream.send_message(reply_type(**fields))

        cardinality = Cardinality.UNARY_STREAM if method.server_streaming else Cardinality.UNARY_UNARY
        return Handler(handle, cardinality, request_type, reply_type)

    async def AppGetOrCreate(self, request):
        yield {"app_id": "ap-1"}

    async def EnvironmentGetOrCreate(self, request):
        yield {"environment_id": "en-1", "metadata": {"name": "main", "settings": {"image_builder_version": "2025.06"}}}

    async def AuthTokenGet(self, request):
        yield {"token": _jwt()}

    async def ImageGetOrCreate(self, request):
        yield {"image_id": "im-1", "result": {"status": api.GenericResult.GENERIC_STATUS_SUCCESS}}

    async def SandboxCreateV2(self, request):
        if self.refusal:
            raise GRPCError(Status.FAILED_PRECONDITION, self.refusal)
        definition = request.definition
        offline = definition.network_access.network_access_type == api.NetworkAccess.BLOCKED
        name = self.create({"offline": offline, "idle": definition.idle_timeout_secs})
        yield {"sandbox_id": name, "task_id": f"ta-{name}", "command_router_access": {"url": self.url, "jwt": _jwt()}}

    async def SandboxWaitV2(self, request):
        ended = {"result": {"status": api.GenericResult.GENERIC_STATUS_TERMINATED}}
        yield {} if request.sandbox_id in self.running else ended

    async def SandboxTerminateV2(self, request):
        self.running.discard(request.sandbox_id)
        yield {}

    async def TaskExecStart(self, request):
        if request.task_id.removeprefix("ta-") not in self.running:
            raise GRPCError(Status.NOT_FOUND, "The sandbox has ended")
        await self.start(request.exec_id, request.command_args)
        yield {}

    async def TaskExecStdinWrite(self, request):
        self.processes[request.exec_id].stdin.write(request.data)
        yield {}

    async def TaskExecStdioRead(self, request):
        process = self.processes[request.exec_id]
        is_output = request.file_descriptor == router.TASK_EXEC_STDIO_FILE_DESCRIPTOR_STDOUT
        while data := await (process.stdout if is_output else process.stderr).read(65536):
            yield {"data": data}


def _jwt():
    return f"e30.{base64.urlsafe_b64encode(json.dumps({'exp': time.time() + 3600}).encode()).decode()}.x"
