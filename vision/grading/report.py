"""The camera check: the last minute's signals as plain text, which a coach can attach to a bug report."""

import platform
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from statistics import median

from vision.calibration.fitting import Calibration
from vision.calibration.rig import Rig
from vision.grading.grader import Sample
from vision.grading.limits import LIMITS


def check_report(rig: Rig, calibration: Calibration, samples: Sequence[Sample]) -> str:
    """It holds no picture, address or name."""
    lens, field, base = calibration.lens, rig.field, rig.base
    levels = Counter(sample.grade.level for sample in samples)
    advice = {sample.grade.remedy: sample.grade.cause for sample in samples if sample.grade.level != "good"}
    lines = [
        f"Camera check by Bumpboard {version('bumpboard')} on {platform.system()} {platform.machine()}",
        f"Picture: {lens.size[0]} × {lens.size[1]}, {lens.px_per_mm:.2f} px a mm, {lens.tilt_deg:.0f}° off vertical",
        f"Field: {field.goal_to_goal_mm:g} × {field.width_mm:g} mm, its lines fit to {calibration.error_mm:.2f} mm",
        f"Bases: {base.length_mm:g} × {base.width_mm:g} mm, of which up to "
        f"{max(sample.signals.figures for sample in samples)} were on the field",
        f"Watched for {samples[-1].time_s - samples[0].time_s:.0f} s, "
        f"with the motor on for {sum(sample.motor_on for sample in samples) / len(samples):.0%} of it",
        "Grade: " + ", ".join(f"{level} for {count / len(samples):.0%}" for level, count in levels.most_common()),
        *(f"  {cause} {remedy}" for remedy, cause in advice.items()),
        *(f"  {warning}" for warning in calibration.warnings),
        "",
        f"{'':44}{'usual':>7}{'worst':>7}{'fair':>7}{'poor':>7}",
    ]
    for limit in LIMITS:
        values = [value for sample in samples if (value := getattr(sample.signals, limit.signal)) is not None]
        worst = max if limit.poor > limit.fair else min
        measured = f"{median(values):7.2f}{worst(values):7.2f}" if values else f"{'not measured':>14}"
        lines.append(f"{limit.label:44}{measured}{limit.fair:7.2f}{limit.poor:7.2f}")
    return "\n".join(lines) + "\n"
