-- How a node of a model's tree places what it holds.

local transform = {}

-- Scales a point, turns it by a unit quaternion {x, y, z, w} and moves it. All three are lists.
function transform.apply(point, scale, turn, shift)
	local axis = vector.new(turn[1], turn[2], turn[3])
	point = vector.new(point.x * scale[1], point.y * scale[2], point.z * scale[3])
	local swing = vector.cross(axis, point) * 2
	return point + swing * turn[4] + vector.cross(axis, swing) + vector.new(shift[1], shift[2], shift[3])
end

return transform
