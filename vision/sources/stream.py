"""A camera on the network: a stream, or an address that gives one picture at a time."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import av

from config.errors import UserError
from vision.sources.clock import now_s
from vision.sources.decoding import Decoder
from vision.sources.shot import Shot

SNAPSHOT_S = 1 / 30
UNREADABLE_S = 10.0  # outlasts the wait for a key frame
# FFmpeg would study 5 s of the stream first. Over UDP, Wi-Fi loses parts of pictures.
OPTIONS = {"analyzeduration": "500000", "fpsprobesize": "0", "rtsp_flags": "prefer_tcp", "pattern_type": "none"}


@dataclass(frozen=True, slots=True)
class Stream:
    url: str = field(repr=False)
    host: str | None  # all that messages show of the address; None if even that might be part of a password
    timeout_s: float = 5.0

    def shots(self) -> Iterator[Shot]:
        # FFmpeg's errors quote the address, so none is chained.
        try:
            yield from self._until_it_ends()
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise self._trouble("refused the login. Check the user and the password in its address.") from None
        except av.HTTPNotFoundError:
            raise self._trouble("has nothing at that address. Check the part after the port.") from None
        except av.InvalidDataError:
            raise self._no_video() from None
        except av.FFmpegError:
            pass
        raise self._trouble("gives no picture. Check its power, its address and the network.")

    def _until_it_ends(self) -> Iterator[Shot]:
        cut, good_s = True, now_s()
        while True:
            opened_s, frames = now_s(), 0
            with av.open(self.url, container_options=OPTIONS, timeout=self.timeout_s, metadata_errors="ignore") as link:
                stream = link.streams.best("video")
                if not isinstance(stream, av.VideoStream) or not stream.codec_context:
                    raise self._no_video()
                decoder = Decoder(stream.codec_context)
                if decoder.too_large:
                    raise self._trouble("sends pictures larger than 4K. Set it to 1080p.")
                for packet in link.demux(stream):
                    frames += packet.size > 0
                    for decoded in filter(None, decoder.decode(packet)):
                        good_s = now_s()
                        yield Shot(decoded.picture, good_s, cut, jpeg=decoded.jpeg)
                        cut = False
                    if now_s() - good_s > UNREADABLE_S:
                        raise self._no_video()
            if frames != 1:  # or else it is a snapshot, and the next is to be asked for
                return
            time.sleep(max(0.0, opened_s + SNAPSHOT_S - now_s()))

    def _no_video(self) -> UserError:
        return self._trouble("answers, but not with video that can be read. Use its stream's address, not its page's.")

    def _trouble(self, words: str) -> UserError:
        if self.host is None:
            return UserError(f"The camera {words} In a password, write / as %2F and ? as %3F.")
        return UserError(f"The camera at {self.host} {words}")
