-- What the tests share: assertions, plots of land, probes to drop and throw, and a stand-in for a player.

local t = {}

function t.say(format, ...)
	core.log("action", "[test] " .. format:format(...))
end

function t.equal(actual, expected, what)
	if actual ~= expected then
		error(("%s: expected %s, got %s"):format(what or "value", tostring(expected), tostring(actual)), 2)
	end
end

function t.contains(text, part)
	if not tostring(text):find(part, 1, true) then
		error(("expected %q in %q"):format(part, tostring(text)), 2)
	end
end

-- The message of the error that the call must raise.
function t.error_of(...)
	local ok, problem = pcall(...)
	return ok and "no error" or problem
end

-- The warnings that a call logs. They are kept out of the log, where any would fail the run.
function t.warnings_of(call, ...)
	local log, warnings = core.log, {}
	function core.log(level, text)
		if level == "warning" then
			warnings[#warnings + 1] = text
		else
			log(level, text)
		end
	end
	local ok, problem = pcall(call, ...)
	core.log = log
	assert(ok, problem)
	return warnings
end

local clock = 0
core.register_globalstep(function(dtime) clock = clock + dtime end)

function t.wait(seconds)
	local deadline = clock + seconds
	repeat
		coroutine.yield()
	until clock >= deadline
end

function t.wait_for(what, condition)
	local deadline = clock + 30
	while not condition() do
		assert(clock < deadline, "gave up waiting for " .. what)
		coroutine.yield()
	end
end

function t.each_position(low, high, step, action)
	for z = low.z, high.z, step do
		for y = low.y, high.y, step do
			for x = low.x, high.x, step do
				action(vector.new(x, y, z))
			end
		end
	end
end

function t.fill(low, high, name)
	t.each_position(low, high, 1, function(pos) core.set_node(pos, { name = name }) end)
end

function t.generate(low, high)
	local done = false
	core.emerge_area(low, high, function(_, _, remaining) done = remaining == 0 end)
	t.wait_for("the map", function() return done end)
end

-- Generates the map blocks of an area and keeps them active, since no player is there to do it.
function t.activate(low, high)
	t.generate(low, high)
	low = vector.floor(low / 16) * 16
	t.each_position(low, high, 16, function(pos) assert(core.forceload_block(pos, true)) end)
	t.each_position(low, high, 16, function(pos)
		t.wait_for("active blocks", function() return core.compare_block_status(pos, "active") end)
	end)
end

local plots = 0

-- The middle of an empty, active map block. Plots are far from the fixed places that some tests use.
function t.plot()
	plots = plots + 1
	local middle = vector.new(plots % 5 * 16 - 24, 1016, math.floor(plots / 5) * 16 - 24)
	t.activate(middle, middle)
	return middle
end

-- The positions in the plot around middle that hold anything but air and the given name.
function t.nodes_near(middle, except)
	local found = {}
	t.each_position(vector.subtract(middle, 8), vector.add(middle, 7), 1, function(pos)
		local name = core.get_node(pos).name
		if name ~= "air" and name ~= except then
			found[#found + 1] = pos
		end
	end)
	return found
end

core.register_node("gabion_test:stone", { groups = { cracky = 1 } })
core.register_node("gabion_test:grass", { walkable = false, buildable_to = true })

t.PROBE_RADIUS = 0.08

core.register_entity("gabion_test:probe", {
	initial_properties = { physical = true, collide_with_objects = false, static_save = false, hp_max = 100 },
	on_step = function(self, _, result)
		self.collided = self.collided or result.collides
		self.resting = result.touching_ground
	end,
})

function t.probe(pos, velocity, radius)
	local probe = assert(core.add_entity(pos, "gabion_test:probe"))
	radius = radius or t.PROBE_RADIUS
	probe:set_properties({ collisionbox = { -radius, -radius, -radius, radius, radius, radius } })
	probe:set_velocity(velocity)
	return probe
end

-- Drops a probe from each point, and returns the heights that they come to rest on.
function t.drop(points)
	local probes, heights = {}, {}
	for index, point in ipairs(points) do
		probes[index] = t.probe(point, vector.new(0, -6, 0))
		probes[index]:set_acceleration(vector.new(0, -10, 0))
	end
	for _, probe in ipairs(probes) do
		t.wait_for("a probe to land", function() return probe:get_luaentity().resting end)
	end
	-- One that rests on a box past the engine's reach slips through it a moment later.
	t.wait(0.3)
	for index, probe in ipairs(probes) do
		heights[index] = probe:get_pos().y - t.PROBE_RADIUS
		probe:remove()
	end
	return heights
end

-- By position hash, the one player who may build there.
local owners = {}
local is_protected = core.is_protected

function core.is_protected(pos, name)
	local owner = owners[core.hash_node_position(pos)]
	return (owner ~= nil and owner ~= name) or is_protected(pos, name)
end

function t.protect(pos, owner)
	owners[core.hash_node_position(pos)] = owner
end

-- Stands in for a player: set .pos, .look and .sneak, and read what it was given from .received.
function t.player(name)
	local player = { pos = vector.new(0, 0, 0), look = vector.new(0, 0, 1), sneak = false, received = {} }
	local inventory = {
		add_item = function(_, _, item)
			table.insert(player.received, ItemStack(item):get_name())
			return ItemStack()
		end,
	}
	function player.get_player_name() return name end
	function player.is_player() return true end
	function player.get_pos() return player.pos end
	function player.get_look_dir() return player.look end
	function player.get_properties() return { eye_height = 0 } end
	function player.get_player_control() return { sneak = player.sneak } end
	function player.get_wielded_item() return ItemStack() end
	function player.set_wielded_item() end
	function player.get_inventory() return inventory end
	return player
end

-- Calls one of the callbacks of the node at pos that begin with pos and node, as the engine does.
function t.act(callback, pos, ...)
	local node = core.get_node(pos)
	return core.registered_nodes[node.name][callback](pos, node, ...)
end

-- Right-clicks with an item so that it goes to pos. Returns how many are left of two.
function t.place(item, pos, player)
	local pointed = { type = "node", under = pos, above = pos }
	local stack = ItemStack(item .. " 2")
	return (core.registered_items[item].on_place(stack, player, pointed) or stack):get_count()
end

function t.read(path)
	local file = assert(io.open(path, "rb"))
	local content = file:read("*a")
	file:close()
	return content
end

return t
