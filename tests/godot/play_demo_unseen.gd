extends "play_demo.gd"
## Plays the demo under --disable-render-loop. Only its pictures are drawn, as software is slow.


func _save(file: String) -> void:
	process_frame.connect(RenderingServer.force_draw, CONNECT_ONE_SHOT)
	await super(file)
