std = "lua51+luajit"
max_line_length = 120
globals = { "gabion" }
read_globals = {
	"ItemStack", "PcgRandom", "Settings", "VoxelArea", "VoxelManip", "vector",
	math = { fields = { "round" } },
	string = { fields = { "split" } },
	table = { fields = { "copy", "indexof", "insert_all" } },
	core = {
		other_fields = true,
		fields = {
			item_place_node = { read_only = false },
			override_item = { read_only = false },
			swap_node = { read_only = false },
			-- The tests stand in for these.
			add_particlespawner = { read_only = false },
			callback_origins = { read_only = false, other_fields = true },
			registered_globalsteps = { read_only = false, other_fields = true },
			chat_send_player = { read_only = false },
			get_connected_players = { read_only = false },
			is_protected = { read_only = false },
			log = { read_only = false },
			show_formspec = { read_only = false },
		},
	},
}
