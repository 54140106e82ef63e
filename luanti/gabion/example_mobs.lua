-- A mob that flies and one that swims, made with the public calls alone. Try /spawnentity gabion:bat.

local SIGHT, WANDER = 16, 6

local function nearest_player(pos)
	local nearest, least = nil, SIGHT
	for _, player in ipairs(core.get_connected_players()) do
		local distance = vector.distance(pos, player:get_pos())
		if distance < least then
			nearest, least = player, distance
		end
	end
	return nearest
end

local function somewhere_near(pos)
	return vector.apply(pos, function(value) return value + math.random(-WANDER, WANDER) end)
end

-- The mob keeps above the nearest player, or else wanders.
local function register_mob(name, texture, width, height, follower_options)
	core.register_entity(name, {
		initial_properties = {
			physical = true,
			collide_with_objects = false,
			collisionbox = { -width / 2, -height / 2, -width / 2, width / 2, height / 2, width / 2 },
			visual = "sprite",
			visual_size = { x = width, y = width },
			textures = { texture },
			hp_max = 2,
		},
		on_activate = function(self)
			self.follower = gabion.new_follower(self.object, follower_options)
		end,
		on_step = function(self, dtime)
			local pos = self.object:get_pos()
			local player = nearest_player(pos)
			self.spot = self.spot or somewhere_near(pos)
			local status = self.follower:step(player and vector.offset(player:get_pos(), 0, 2.2, 0) or self.spot, dtime)
			if not player and (status == "arrived" or status == "blocked") then
				self.spot = nil
			end
		end,
	})
end

register_mob("gabion:bat", "gabion_bat.png", 0.6, 0.4, { speed = 4, avoid = { "group:liquid", "group:igniter" } })
register_mob("gabion:fish", "gabion_fish.png", 0.6, 0.4, { speed = 2.5, through = { "group:water" } })
