@tool
extends Node2D
## Draws the path of its parent agent, as Godot does for a [NavigationAgent2D].

const SETTINGS := "debug/shapes/navigation/2d/"


func _init() -> void:
	top_level = true
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var agent := get_parent()
	var path: PackedVector2Array = agent._global_path()
	var color: Color = ProjectSettings.get_setting(SETTINGS + "agent_path_color", Color.RED)
	var size: float = ProjectSettings.get_setting(SETTINGS + "agent_path_point_size", 4.0)
	var width := -1.0
	if agent.debug_use_custom:
		color = agent.debug_path_custom_color
		size = agent.debug_path_custom_point_size
		width = agent.debug_path_custom_line_width
	if path.size() > 1:
		draw_polyline(path, color, width)
	for point: Vector2 in path:
		draw_rect(Rect2(point - Vector2.ONE * size / 2, Vector2.ONE * size), color)
