-- Flying paths: copies the map's walkable nodes into a bit grid, which the C++ side bakes and searches.

local import = ...
local check = import("check")
local native = import("native")
local rotation = import("rotation")
local world = import("world")

local path = {}

local MAX_VOLUME = 256 ^ 3
local MAX_SIDE = 2048
local MAX_RADIUS = 8
local DEFAULT_MARGIN = 16
-- The map is read in cubes of this side, which bounds the memory that a large area takes.
local TILE = 64
local NODES_PER_GC_STEP = 2048
-- A box that pokes less than this into the next node does not block it.
local OVERHANG = 1 / 16

-- What a node type is to a path. The values are those of native/paths.cpp.
local FREE, SOLID, OVERSIZED = 0, 1, 2

local function fixed_boxes(def)
	local shape = def.collision_box or def.node_box
	local fixed = type(shape) == "table" and shape.fixed or {}
	return type(fixed[1]) == "number" and { fixed } or fixed
end

local function is_oversized(def)
	for _, box in ipairs(fixed_boxes(def)) do
		for _, value in ipairs(box) do
			if math.abs(value) > 0.5 + OVERHANG then
				return true
			end
		end
	end
	return false
end

-- One byte for each content id. Ids that no mod has registered, and "ignore", count as solid.
local function classify_nodes()
	local kinds, last = {}, 0
	for name, def in pairs(core.registered_nodes) do
		local id = core.get_content_id(name)
		kinds[id] = name == "ignore" and SOLID or not def.walkable and FREE or is_oversized(def) and OVERSIZED or SOLID
		last = math.max(last, id)
	end
	local bytes = {}
	for id = 0, last do
		bytes[id + 1] = string.char(kinds[id] or SOLID)
	end
	return table.concat(bytes)
end

local node_kinds
-- Mods may change node types until the server runs.
local is_running = false
core.after(0, function() is_running = true end)

-- Large objects and tall fences collide outside their own node.
local function block_overhangs(grid, pos, node)
	local facedir = rotation.facedir_of(node)
	for _, box in ipairs(fixed_boxes(core.registered_nodes[node.name])) do
		local low, high = vector.sort(rotation.apply(facedir, vector.new(box[1], box[2], box[3])),
			rotation.apply(facedir, vector.new(box[4], box[5], box[6])))
		grid:block(vector.round(vector.add(pos + low, OVERHANG)), vector.round(vector.subtract(pos + high, OVERHANG)))
	end
end

local contents = {}

local function read_tile(grid, low, high)
	local manip = VoxelManip()
	local read_low, read_high = manip:read_from_map(low, high)
	for _, pos in ipairs(grid:fill(manip:get_data(contents), read_low, read_high, node_kinds)) do
		block_overhangs(grid, vector.copy(pos), manip:get_node_at(pos))
	end
	if manip.close then
		manip:close()
	else
		-- Older engines free it only through Lua's collector, which cannot see how large it is.
		collectgarbage("step", VoxelArea:new({ MinEdge = read_low, MaxEdge = read_high }):getVolume() / NODES_PER_GC_STEP)
	end
end

local function bake(minp, maxp)
	node_kinds = is_running and node_kinds or classify_nodes()
	local grid = native.new_grid(world.clamp(minp, world.LIMIT), world.clamp(maxp, world.LIMIT))
	-- One node more all round, for what overhangs into the area. Tiles begin on map blocks, so none is read twice.
	local low = vector.floor(world.clamp(vector.subtract(minp, 1), world.LIMIT) / 16) * 16
	local high = world.clamp(vector.add(maxp, 1), world.LIMIT)
	for z = low.z, high.z, TILE do
		for y = low.y, high.y, TILE do
			for x = low.x, high.x, TILE do
				local corner = vector.new(x, y, z)
				read_tile(grid, corner, (vector.sort(vector.add(corner, TILE - 1), high)))
			end
		end
	end
	local baked = grid:bake()
	grid:close()
	return baked
end

local function check_size(minp, maxp)
	local size = vector.add(maxp - minp, 1)
	if size.x * size.y * size.z > MAX_VOLUME or math.max(size.x, size.y, size.z) > MAX_SIDE then
		check.fail("an area of %d x %d x %d nodes is too large: the limits are %d nodes, and %d a side",
			size.x, size.y, size.z, MAX_VOLUME, MAX_SIDE)
	end
	if core.get_current_modname() then
		check.fail("the map cannot be read while mods load")
	end
end

local function read_radius(options)
	return check.number(check.optional(options, "table", "options", {}).radius or 0, 0, MAX_RADIUS, "options.radius")
end

local function read_snap(options)
	return check.number(check.optional(options, "table", "options", {}).snap or 0, 0, MAX_SIDE, "options.snap")
end

local function search(baked, from, to, radius, snap)
	local points, status = baked:find_path(from, to, radius, snap)
	for index, point in ipairs(points or {}) do
		points[index] = vector.copy(point)
	end
	return points, status
end

local function search_once(minp, maxp, from, to, radius, snap)
	local baked = bake(minp, maxp)
	local points, status = search(baked, from, to, radius, snap)
	baked:close()
	return points, status
end

function path.find_path(from, to, options)
	from, to = check.position(from, "from"), check.position(to, "to")
	local radius, snap = read_radius(options), read_snap(options)
	local margin = options and options.search_distance or DEFAULT_MARGIN
	check.integer(margin, 0, MAX_SIDE, "options.search_distance")
	local low, high = vector.sort(vector.round(from), vector.round(to))
	check_size(vector.subtract(low, margin), vector.add(high, margin))
	-- Reading the map is most of the cost, and no wider search can improve on a straight line.
	local tight = math.ceil(radius)
	if tight < margin and core.line_of_sight(from, to) then
		local points, status = search_once(vector.subtract(low, tight), vector.add(high, tight), from, to, radius)
		if points and #points == 2 then
			return points, status
		end
	end
	return search_once(vector.subtract(low, margin), vector.add(high, margin), from, to, radius, snap)
end

function path.bake_area(minp, maxp)
	minp, maxp = vector.sort(check.node_position(minp, "minp"), check.node_position(maxp, "maxp"))
	check_size(minp, maxp)
	local baked, area = bake(minp, maxp), {}

	function area.rebake()
		local stale = baked
		baked = bake(minp, maxp)
		stale:close()
	end

	function area.find_path(_, from, to, options)
		from, to = check.position(from, "from"), check.position(to, "to")
		return search(baked, from, to, read_radius(options), read_snap(options))
	end

	function area.nearest_free(_, pos, options)
		local point = baked:nearest_free(check.position(pos, "pos"), read_radius(options))
		return point and vector.copy(point)
	end

	return area
end

return path
