// The field in the service's coordinates: millimetres from the left goal line and the bottom sideline.

export const END_ZONE_YD = 10;
export const yardMm = (field) => field.goal_to_goal_mm / 100;
export const headingDeg = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;

/** The extent of the whole field and a margin. */
export function wholeField(field) {
  const margin = 2 * yardMm(field);
  const end = END_ZONE_YD * yardMm(field) + margin;
  return { left: -end, right: field.goal_to_goal_mm + end, bottom: -margin, top: field.width_mm + margin };
}

/** A base's outline about its centre, facing +x, as an SVG path. */
export function basePath({ length_mm, width_mm, front_radius_mm: front, rear_radius_mm: rear }) {
  const [x, y] = [length_mm / 2, width_mm / 2];
  const corner = (radius, toX, toY) => `A${radius} ${radius} 0 0 1 ${toX} ${toY}`;
  return [
    `M${rear - x} ${-y}H${x - front}`,
    corner(front, x, front - y),
    `V${y - front}`,
    corner(front, x - front, y),
    `H${rear - x}`,
    corner(rear, -x, y - rear),
    `V${rear - y}`,
    corner(rear, rear - x, -y),
  ].join("");
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The figure nearest to a point, if one is within reach. */
export function nearest(figures, point, reachMm) {
  const [closest] = [...figures].sort((a, b) => distance(a, point) - distance(b, point));
  return closest && distance(closest, point) <= reachMm ? closest : null;
}
