"""A figure that has moved while the board was still has been handled, and may be somebody else, even an opponent."""

import math
from dataclasses import dataclass

from vision.calibration.lens import Floats
from vision.poses import Figure, Unit
from vision.tracking.identities import Identities
from vision.tracking.networks import Pose
from vision.tracking.teams import Uniforms
from vision.tracking.track import Track

COAST_S = 0.3  # after the motor stops

_UNMOVED_MM = 2.0
_LOOKS = 4  # the first may still have fingers in it
_PUT_BACK_MM = 9.0  # under half a base's width, so that no neighbour fits
_PUT_BACK_SHARE = 0.7
_AS_BEFORE, _AS_AT_WHISTLE = 0.4, 0.8  # how plainly his colours must say otherwise, from 0 to 1


@dataclass
class _Stand:
    pose: Pose
    colours: Floats | None  # of whom the track was on before it was handled
    looks_owed: int = 0


class Handling:
    """Looks again at the team of every figure that has been handled."""

    def __init__(self, identities: Identities) -> None:
        self._identities = identities
        self._stands: dict[Track, _Stand] = {}
        self._at_whistle: tuple[Figure, ...] = ()
        self._put_back = False
        self._gathered = False  # the figures may have been, since the board ran; at a stoppage they are only pivoted
        self._ran_s = -math.inf

    def resume(self, at_whistle: tuple[Figure, ...]) -> None:
        """Colours mislead in a pile. So once the figures are back, each is likely on the team of who stood there."""
        self._at_whistle, self._put_back = at_whistle, False

    def check_teams(self, time_s: float, motor_on: bool, ball_is_dead: bool) -> None:
        tracks = self._identities.tracks
        self._gathered = not motor_on and (self._gathered or ball_is_dead or bool(self._at_whistle))
        if motor_on:
            self._ran_s, self._at_whistle = time_s, ()
        if time_s - self._ran_s < COAST_S:
            self._stands = {track: _Stand(track.pose, track.colours) for track in tracks}
            return
        seen = [track for track in tracks if not (track.misses or track.felt or track.ball_base > 0.5)]
        if self._at_whistle and not self._put_back:
            self._notice_put_back(seen)
        self._stands = {track: self._stands[track] for track in tracks if track in self._stands}
        for track in seen:
            stand = self._stands.get(track)
            if stand is None or not track.is_at(stand.pose, _UNMOVED_MM):
                stand = self._stands[track] = _Stand(track.pose, stand.colours if stand else None, _LOOKS)
            if stand.looks_owed and self._identities.uniforms:
                stand.looks_owed -= 1
                self._check_team(track, stand.colours, self._identities.uniforms)
            else:
                stand.colours = track.colours

    def _notice_put_back(self, seen: list[Track]) -> None:
        agree = [team == track.team for track in seen if (team := self._team_at_whistle(track))]
        if len(agree) >= _PUT_BACK_SHARE * len(self._at_whistle):
            self._put_back = True
            for stand in self._stands.values():
                stand.looks_owed = _LOOKS
            if 4 * sum(agree) < len(agree):  # a formation since then faced the wrong way
                self._identities.swap_teams()

    def _team_at_whistle(self, track: Track) -> Unit | None:
        return next((f.team for f in self._at_whistle if track.apart_mm((f.x_mm, f.y_mm, 0)) < _PUT_BACK_MM), None)

    def _check_team(self, track: Track, was: Floats | None, uniforms: Uniforms) -> None:
        known, colours = self._team_at_whistle(track) if self._put_back else None, track.sighting.colours
        if known:
            team = uniforms.team_unless(known, colours, _AS_AT_WHISTLE) if track.stands else known
        elif self._gathered and track.lined_up and track.stands and (was is None or not uniforms.alike(was, colours)):
            team = uniforms.team_unless(track.team, colours, _AS_BEFORE)
        else:
            return  # he looks as he did, or is a newcomer whose team is still being worked out
        if team != track.team or not track.lined_up:
            track.line_up(team, None)
