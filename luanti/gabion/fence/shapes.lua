-- The node types that carry the cables' collision to the client, which knows nothing but node definitions.
--
-- Points are rounded to quarter nodes, and shapes that differ only by a rotation share a type. A node holds
--   a wire:  one cable, as slices from its entry to its exit; a bent end is drawn to fit one;
--   a wall:  several straight cables of one span, as slices of the node's full height;
--   octants: any other cables, as the eighths of the node that they pass through.
-- A type's name spells its shape, so it means the same in every version.

local import = ...
local native = import("native")
local rotation = import("rotation")

local shapes = {}

local STEPS, HALF = 4, 2
local COLLISION_SLICES, SELECTION_SLICES = 16, 4
-- Wide enough to hold the drawn cable, wherever the rounding has moved the slices.
local SELECTION_WIDTH = 0.3
local OCTANT_SAMPLES = 16

local ALL_FACEDIRS, UPRIGHT_FACEDIRS = {}, { 0, 1, 2, 3, 20, 21, 22, 23 }
for facedir = 0, 23 do
	ALL_FACEDIRS[facedir + 1] = facedir
end

-- By the key of a shape, the node that has it.
local nodes = {}

-- Points are in whole steps from the middle of the node. The key does not depend on their order.
local function key_of(kind, points)
	local digits = {}
	for index, point in ipairs(points) do
		digits[index] = ("%d%d%d"):format(point.x + HALF, point.y + HALF, point.z + HALF)
	end
	table.sort(digits)
	return kind .. "_" .. table.concat(digits)
end

local function grid_points(keep)
	local points = {}
	for index = 0, (STEPS + 1) ^ 3 - 1 do
		local point = vector.new(index % 5 - HALF, math.floor(index / 5) % 5 - HALF, math.floor(index / 25) - HALF)
		points[#points + 1] = keep(math.abs(point.x), math.abs(point.y), math.abs(point.z)) and point or nil
	end
	return points
end

-- Notes every rotation of a shape and returns the name of its type; or nil if it is a rotation of an earlier one.
local function new_type(kind, points, facedirs)
	local key = key_of(kind, points)
	if nodes[key] then
		return nil
	end
	local name = "gabion:cable_" .. key
	for _, facedir in ipairs(facedirs) do
		local turned = {}
		for index, point in ipairs(points) do
			turned[index] = rotation.apply(facedir, point)
		end
		local turned_key = key_of(kind, turned)
		nodes[turned_key] = nodes[turned_key] or { name = name, param2 = facedir }
	end
	return name
end

local function define_sliced(define, name, a, b, width, is_wall)
	if name then
		define(name, native.fence_slices(a / STEPS, b / STEPS, width, COLLISION_SLICES, is_wall),
			native.fence_slices(a / STEPS, b / STEPS, SELECTION_WIDTH, SELECTION_SLICES, is_wall))
	end
end

local function define_wires_and_walls(define, width)
	local surface = grid_points(function(x, y, z) return math.max(x, y, z) == HALF end)
	for index, a in ipairs(surface) do
		for _, b in ipairs({ unpack(surface, index + 1) }) do
			define_sliced(define, new_type("wire", { a, b }, ALL_FACEDIRS), a, b, width, false)
		end
	end
	local plan = grid_points(function(_, y) return y == 0 end)
	for index, a in ipairs(plan) do
		for _, b in ipairs({ unpack(plan, index) }) do
			define_sliced(define, new_type("wall", { a, b }, UPRIGHT_FACEDIRS),
				vector.offset(a, 0, -HALF, 0), vector.offset(b, 0, HALF, 0), width, true)
		end
	end
end

local function define_octants(define)
	local middles = grid_points(function(x, y, z) return x * y * z == 1 end)
	for mask = 1, 2 ^ #middles - 1 do
		local points, boxes = {}, {}
		for index, p in ipairs(middles) do
			if math.floor(mask / 2 ^ (index - 1)) % 2 == 1 then
				points[#points + 1], boxes[#boxes + 1] = p, { 0, 0, 0, p.x / 2, p.y / 2, p.z / 2 }
			end
		end
		local name = new_type("octants", points, ALL_FACEDIRS)
		if name then
			define(name, boxes, boxes)
		end
	end
end

-- Calls define(name, collision_boxes, selection_boxes) for each node type.
function shapes.define_all(define, width)
	define_wires_and_walls(define, width)
	define_octants(define)
end

-- Halves round up, so the two nodes that share a point agree on it.
local function snap(piece, point)
	return vector.floor(vector.add(vector.subtract(point, piece.pos) * STEPS, 0.5))
end

local function wall_key(pieces)
	local ends, longest = nil, -1
	for _, first in ipairs(pieces) do
		for _, last in ipairs(pieces) do
			local a, b = snap(first, first.entry), snap(last, last.exit)
			a.y, b.y = 0, 0
			if vector.distance(a, b) > longest then
				ends, longest = { a, b }, vector.distance(a, b)
			end
		end
	end
	return key_of("wall", ends)
end

local function octants_key(pieces)
	local points, seen = {}, {}
	for _, piece in ipairs(pieces) do
		local line = piece.bent or piece
		local start, run = vector.subtract(line.entry, piece.pos), vector.subtract(line.exit, line.entry)
		for sample = 0.5, OCTANT_SAMPLES do
			local middle = vector.apply(start + run * (sample / OCTANT_SAMPLES), function(v) return v < 0 and -1 or 1 end)
			local hash = core.hash_node_position(middle)
			if not seen[hash] then
				points[#points + 1], seen[hash] = middle, true
			end
		end
	end
	return key_of("octants", points)
end

-- The node for the whole pieces in one position. It is nil if there are none, or for one that only clips a corner:
-- the slices of its two neighbours then meet.
function shapes.node_for(pieces)
	local first = pieces[1]
	if #pieces <= 1 then
		local line = first and (first.bent or first)
		return line and nodes[key_of("wire", { snap(first, line.entry), snap(first, line.exit) })]
	end
	for _, piece in ipairs(pieces) do
		if piece.bent or not (vector.equals(piece.from, first.from) and vector.equals(piece.to, first.to)) then
			return nodes[octants_key(pieces)]
		end
	end
	return nodes[wall_key(pieces)]
end

return shapes
