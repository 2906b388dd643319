"""A server on loopback that takes a model's place. It keeps each request, and as a rule refuses it."""

import http.server
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

REFUSAL = b'{"type": "error", "error": {"code": 400, "type": "invalid_request_error", "message": "stand-in"}}'


@dataclass
class StandIn:
    address: str = ""
    requests: list[Any] = field(default_factory=list)
    # If there are any, the next request is answered with these calls, each a tool's name and its input.
    calls: list[tuple[str, dict[str, str]]] = field(default_factory=list)

    def text_between(self, opening: str, closing: str) -> str:
        """The longest text that a request holds from `opening` to `closing`, both included."""
        found = ""
        for text in strings_in(self.requests):
            start = text.find(opening)
            end = text.rfind(closing)
            if 0 <= start <= end and end + len(closing) - start > len(found):
                found = text[start : end + len(closing)]
        return found


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from strings_in(item)


def reply_with_calls(calls: list[tuple[str, dict[str, str]]]) -> bytes:
    """A stream of events in the form of Anthropic's API. Each call's id holds its position."""
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "stand-in", "content": [], "usage": usage}
    events: list[dict[str, object]] = [{"type": "message_start", "message": message}]
    for index, (tool, arguments) in enumerate(calls):
        block = {"type": "tool_use", "id": f"call_{index}", "name": tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events.append({"type": "content_block_delta", "index": index, "delta": delta})
        events.append({"type": "content_block_stop", "index": index})
    events.append({"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": usage})
    events.append({"type": "message_stop"})
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events).encode()


@contextmanager
def serve() -> Iterator[StandIn]:
    stand_in = StandIn()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["content-length"]))
            stand_in.requests.append(json.loads(body))
            if stand_in.calls:
                calls, stand_in.calls = stand_in.calls, []
                self.reply(200, "text/event-stream", reply_with_calls(calls))
            else:
                self.reply(400, "application/json", REFUSAL)

        def reply(self, status: int, content_type: str, body: bytes) -> None:
            self.send_response(status)
            self.send_header("content-type", content_type)
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        stand_in.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield stand_in
        finally:
            server.shutdown()
