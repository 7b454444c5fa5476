from websockets.asyncio.client import ClientConnection


class CountingConnection(ClientConnection):
    """`received` counts the bytes on the wire."""

    received = 0

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)
