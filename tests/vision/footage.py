"""Small videos, and a network camera on loopback, for the tests of capture."""

import base64
import itertools
import socketserver
import threading
import time

import cv2
import numpy as np

from vision.sources.video import to_jpeg


def grey(level, size=(160, 120)):
    return np.full((size[1], size[0], 3), level, np.uint8)


def write_video(path, pictures, fps=30, codec="MJPG"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path


def wait_until(condition, timeout_s=60):
    deadline_s = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "timed out"
        time.sleep(0.01)
    return result


class NetworkCamera(socketserver.ThreadingTCPServer):
    """Serves MJPEG over HTTP. While `flowing` is clear it keeps each connection open and sends nothing."""

    daemon_threads = True

    def __init__(self, picture, fps=30, login=None):
        super().__init__(("127.0.0.1", 0), _Viewer)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/video.mjpg"
        self.fps, self.login, self.connections, self.open = fps, login, 0, True
        self.flowing = threading.Event()
        self.flowing.set()
        self.show(picture)

    def show(self, picture):
        """Two JPEGs take turns, since no live camera gives the same one twice."""
        self.jpegs = itertools.cycle([to_jpeg(picture), to_jpeg(cv2.add(picture, (2, 2, 2, 0)))])

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open = False
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A viewer that hangs up is no fault."""


class _Viewer(socketserver.StreamRequestHandler):
    def handle(self):
        camera = self.server
        camera.connections += 1
        headers = b"".join(iter(lambda: self.rfile.readline().strip(), b""))
        if camera.login and base64.b64encode(camera.login.encode()) not in headers:
            self.wfile.write(b'HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n')
            return
        if b"/shot.jpg" in headers:
            jpeg = next(camera.jpegs)
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg))
            self.wfile.write(jpeg)
            return
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")
        while camera.flowing.wait() and camera.open:
            jpeg = next(camera.jpegs)
            self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg))
            self.wfile.write(jpeg + b"\r\n")
            time.sleep(1 / camera.fps)
