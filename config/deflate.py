"""Compressing only a socket's large messages.

A small message goes to many sockets, and compressing it for each would cost more than sending it. A map's
snapshot is worth the work. RFC 7692 lets the sender choose, message by message.
"""

from collections.abc import Sequence

from websockets.extensions.base import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame
from websockets.typing import ExtensionParameter

LARGE_BYTES = 4000


class _LargeOnly(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        return super().encode(frame) if len(frame.data) > LARGE_BYTES else frame


class _Offer(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        windows = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, _LargeOnly(True, True, *windows, {"level": 3})


# With no context kept between messages, an idle socket holds no compressor.
DEFLATE = _Offer(server_no_context_takeover=True, client_no_context_takeover=True)
