extends SceneTree
## Saves a large map, and exits with 1 if that fails.


func _initialize():
	var grid := WitsGrid.new()
	grid.region = Rect2i(0, 0, 200, 200)
	grid.update()
	quit(int(grid.save_file("res://level.wmap") != OK))
