@tool
extends "driver.gd"
## Closes all that a script has left open, so that the next one finds the editor as it starts.


func play() -> void:
	if screen.tabs.get_unsaved():
		give_up("work has been left unsaved")
	for page in screen.tabs.pages.duplicate():
		screen.tabs.close(page)
	EditorInterface.get_inspector().edit(null)
	EditorInterface.get_editor_undo_redo().clear_history()
	EditorInterface.set_main_screen_editor("2D")
	for toast: Control in shown("PanelContainer", EditorInterface.get_editor_toaster()):
		toast.hide()
	await wait_for_the_dock()
