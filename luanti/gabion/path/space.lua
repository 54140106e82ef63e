-- A copy of a part of the map, which the C++ side searches. It is read by map blocks, as they are needed.
--
-- A call that takes `pause` calls it after each short piece of work, so that it can be spread over server steps.

local import = ...
local blocks = import("path/blocks")
local changes = import("path/changes")
local map_block = import("map_block")
local native = import("native")
local node_boxes = import("path/node_boxes")
local rules = import("path/rules")

local Space = {}
Space.__index = Space

-- Boxes of the next node reach into the space.
local OVERHANG = 1

-- The `pause` of work that is not spread.
function Space.at_once() end

function Space.new(low, high, its_rules)
	return setmetatable({
		low = low,
		high = high,
		rules = its_rules,
		native = native.new_space(low, high),
		block_count = 0,
		-- Rises with each change to what blocks.
		edition = 0,
		-- By block hash: when it was read; its faces, as path/blocks.lua sets them; and what has changed in it since,
		-- which is a list of nodes, or true for any.
		read_at = {},
		faces = {},
		outdated = {},
	}, Space)
end

function Space:follow_map(follows)
	changes.listeners[self] = follows or nil
end

function Space:is_live()
	return changes.listeners[self] ~= nil
end

function Space:holds(point)
	local low, high = self.low, self.high
	return math.max(low.x - point.x, low.y - point.y, low.z - point.z, point.x - high.x, point.y - high.y,
		point.z - high.z) <= 0.5
end

-- Notes a change in a block: to a list of nodes, or to any.
function Space:outdate(hash, nodes)
	if self.read_at[hash] then
		self.outdated[hash] = self.outdated[hash] and true or nodes
	end
	if type(self.outdated[hash]) == "table" then
		return
	end
	-- The fences and panes of the blocks beside it may have changed with it.
	local place = core.get_position_from_hash(hash)
	for number, side in ipairs(node_boxes.SIDES) do
		local beside = core.hash_node_position(vector.subtract(place, side.offset))
		if self.faces[beside] and self.faces[beside][number] then
			self:read_listed_nodes(beside)
			self.outdated[beside] = true
		end
	end
end

-- The part of a box, along one axis, that is in the space or overhangs into it.
function Space:span(axis, corner, other_corner, margin)
	return math.max(math.min(corner[axis], other_corner[axis]) - margin, self.low[axis]) - OVERHANG,
		math.min(math.max(corner[axis], other_corner[axis]) + margin, self.high[axis]) + OVERHANG
end

-- Calls visit with the hash of each block that matters to a box, and to a margin all round it.
function Space:each_block(corner, other_corner, margin, visit)
	local x1, x2 = self:span("x", corner, other_corner, margin)
	local y1, y2 = self:span("y", corner, other_corner, margin)
	local z1, z2 = self:span("z", corner, other_corner, margin)
	if x1 <= x2 and y1 <= y2 and z1 <= z2 then
		map_block.each(vector.new(x1, y1, z1), vector.new(x2, y2, z2), visit)
	end
end

function Space:outdate_all(corner, other_corner, margin)
	self:each_block(corner, other_corner, margin or 0, function(hash) self:outdate(hash, true) end)
end

function Space:store(first, count, runs)
	self.edition = self.edition + (self.native:store(first, count, runs, rules.boxes) and 1 or 0)
end

-- Reads a node that has changed, and those beside it that may be connected to it.
function Space:read_node(pos)
	self:store(pos, 1, blocks.read_node(pos, self.rules, self.faces[map_block.at(pos)]))
	for _, side in ipairs(node_boxes.SIDES) do
		local beside = pos + side.offset
		local faces = self.faces[map_block.at(beside)]
		if faces and next(faces) then
			self:store(beside, 1, blocks.read_node(beside, self.rules, faces))
		end
	end
end

-- Says whether the block's change was such a list.
function Space:read_listed_nodes(hash)
	local nodes = self.outdated[hash]
	if type(nodes) ~= "table" then
		return false
	end
	for _, pos in ipairs(nodes) do
		self:read_node(pos)
	end
	self.outdated[hash] = nil
	return true
end

function Space:read_block(hash)
	if self:read_listed_nodes(hash) then
		return
	end
	local corner = map_block.bounds(hash)
	self.faces[hash] = {}
	self:store(corner, map_block.VOLUME, blocks.read(corner, self.rules, self.faces[hash]))
	self.block_count = self.block_count + (self.read_at[hash] and 0 or 1)
	self.read_at[hash], self.outdated[hash] = core.get_us_time(), nil
end

-- Reads one block that has changed, and says whether there was one.
function Space:catch_up()
	local hash = next(self.outdated)
	if hash then
		self:read_block(hash)
	end
	return hash ~= nil
end

-- Reads the blocks of a box that are missing, outdated, or older than the space's `lifetime`, if it has one.
function Space:read(corner, other_corner, margin, pause)
	if self.is_whole then
		while self:catch_up() do
			pause()
		end
		return
	end
	local oldest = core.get_us_time() - (self.lifetime or math.huge)
	self:each_block(corner, other_corner, margin, function(hash)
		if self.outdated[hash] or (self.read_at[hash] or oldest) <= oldest then
			self:read_block(hash)
			pause()
		end
	end)
end

-- Reads a box, and brings the agent's chart of it up to date.
function Space:prepare(agent, low, high, pause)
	self:read(low, high, 0, pause)
	self.is_whole = self.is_whole or low == self.low and high == self.high
	while self.native:refresh(agent, low, high) do
		pause()
	end
end

function Space:prepare_all(agent, pause)
	self:prepare(agent, self.low, self.high, pause)
end

return Space
