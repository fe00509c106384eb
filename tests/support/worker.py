"""Asking the worker as the editor does."""

import json

from wits.io.files import format_json
from wits.worker.server import answer_all


def converse(*requests):
    """Takes (method, params) pairs, and returns a list of the replies to each."""
    replies = []
    lines = [
        json.dumps({"id": number, "method": method, "params": params}, default=str).encode()
        for number, (method, params) in enumerate(requests)
    ]
    answer_all(lines, lambda reply: replies.append(json.loads(format_json(reply))))
    return [[each for each in replies if each.get("id") == n] for n in range(len(requests))]


def result_of(method, **params):
    reply = converse((method, params))[0][-1]
    assert "result" in reply, reply["error"]
    return reply["result"]


def error_of(method, **params):
    return converse((method, params))[0][-1]["error"]
