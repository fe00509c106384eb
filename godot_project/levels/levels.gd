class_name Levels
extends Control
## Two levels that are built as games build them, which bodies with real collision shapes cross.

const NPC := preload("npc.tscn")
const NPCS_A_LEVEL := 16
const PALETTE: PackedColorArray = ["ffffff", "ff6b8b", "5cc8ff", "ffc857", "c79bff", "5ff2c0"]

@export var selector: WitsModel

var npcs: Array[LevelNpc] = []
var arrivals := 0
## Whether an NPC that has crossed its level crosses it again.
var turns_back := true

var _random := RandomNumberGenerator.new()

@onready var worlds: Array[WitsWorld2D] = [%Village.get_node("World"), %Ruins.get_node("World")]


func _ready() -> void:
	_random.seed = 1
	for world: WitsWorld2D in worlds:
		# If it cannot be used, the crowd's scene has said why.
		world.selector = null if selector.get_error() else selector
		for index: int in NPCS_A_LEVEL:
			var npc: LevelNpc = NPC.instantiate()
			npc.position = _draw_place(world.grid, index % 2 == 0)
			npc.get_node("Sprite").modulate = PALETTE[index % PALETTE.size()]
			world.add_child(npc)
			npc.agent.target_reached.connect(_on_arrived.bind(npc))
			npcs.append(npc)
			_send_across(npc)


func _physics_process(delta: float) -> void:
	advance(delta)
	%Score.text = "%d crossings, %d collisions" % [arrivals, count_collisions()]


func advance(delta: float) -> void:
	for world: WitsWorld2D in worlds:
		world.step(delta)
	for npc: LevelNpc in npcs:
		npc.walk(delta)


func count_collisions() -> int:
	return npcs.reduce(func(sum: int, npc: LevelNpc) -> int: return sum + npc.collisions, 0)


func _on_arrived(npc: LevelNpc) -> void:
	arrivals += 1
	if turns_back:
		_send_across.call_deferred(npc)


func _send_across(npc: LevelNpc) -> void:
	var world: WitsWorld2D = npc.get_parent()
	var is_in_the_east := world.grid.get_point_id(npc.position).x > world.grid.region.get_center().x
	npc.agent.target_position = world.to_global(_draw_place(world.grid, not is_in_the_east))


# An open cell in the first column or in the last.
func _draw_place(grid: WitsGrid, is_in_the_east: bool) -> Vector2:
	var area := grid.region
	var cell := Vector2i(area.end.x - 1 if is_in_the_east else area.position.x, area.position.y)
	cell.y += _random.randi() % area.size.y
	if grid.is_point_solid(cell):
		return _draw_place(grid, is_in_the_east)
	return grid.get_point_position(cell)


func _show_grids(is_on: bool) -> void:
	for world: WitsWorld2D in worlds:
		world.get_node("Grid").visible = is_on
