-- Small questions about the map and its players, shared by objects and fences.

local S = core.get_translator("gabion")

-- No map lies further from the origin. Asked to load what does, the engine fails or hands back garbage.
local world = { LIMIT = 30992 }

-- Brings each coordinate within limit of zero.
function world.clamp(pos, limit)
	return vector.apply(pos, function(value) return math.max(-limit, math.min(value, limit)) end)
end

-- The node at pos, read from disk if need be. It is "ignore" where the map has not been generated.
function world.load_node(pos)
	local node = core.get_node_or_nil(pos)
	if node then
		return node
	end
	-- Where there is no map block, load_area would store a blank one. This call only loads.
	local inside = world.clamp(pos, world.LIMIT)
	core.find_nodes_with_meta(inside, inside)
	return core.get_node(pos)
end

-- Whether a player could build where this node is.
function world.is_buildable(node)
	local def = core.registered_nodes[node.name]
	return node.name ~= "ignore" and def ~= nil and def.buildable_to
end

-- An on_blast that runs the node's destructors. Minetest Game drops what it returns. VoxeLibre and Mineclonia ignore
-- that, and say whether the node should drop its items itself.
function world.blast(pos, _, drops_itself)
	local drops = core.get_node_drops(core.get_node(pos), "")
	core.remove_node(pos)
	if drops_itself ~= true then
		return drops
	end
	for _, item in ipairs(drops) do
		core.add_item(pos, item)
	end
end

function world.player_name(object)
	return object and object:get_player_name() or ""
end

function world.tell(player_name, message)
	if player_name ~= "" then
		core.chat_send_player(player_name, message)
	end
end

-- Says that pos is protected against the player, and records the attempt; or returns nil.
function world.protection_problem(pos, player_name)
	if player_name and core.is_protected(pos, player_name) then
		core.record_protection_violation(pos, player_name)
		return S("@1 is protected", core.pos_to_string(pos))
	end
end

function world.describe_obstacle(pos, node)
	if node.name == "ignore" then
		return S("@1 is not generated yet", core.pos_to_string(pos))
	end
	return S("@1 is in the way at @2", node.name, core.pos_to_string(pos))
end

-- Players read a reason in their own language, and mods get it as plain text. Passes on true, or false and a reason.
function world.in_english(done, reason)
	if done then
		return done
	end
	return done, core.get_translated_string("en", reason)
end

-- The whole of a file, through the engine's sandbox, which decides what may be read.
function world.read_file(path)
	local file, problem = io.open(path, "rb")
	if not file then
		return nil, problem
	end
	local content, read_problem = file:read("*a")
	file:close()
	return content, read_problem
end

return world
