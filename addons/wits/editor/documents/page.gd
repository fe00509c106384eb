@tool
extends VBoxContainer
## The content of one tab of the Wits screen.

## Asks the screen to show a file.
signal open_requested(path: String)
## Asks the screen for the training page, set up for this map, scenario or model.
signal train_requested(path: String)
## The designer should be asked. Each answer is its button's text and what it does.
signal question_raised(text: String, answers: Dictionary)

const Document := preload("document.gd")

## What the page edits, if it edits a file.
var document: Document
## The name of the editor's icon for the tab.
var icon_name := "File"


## The file that the page shows, or else its title. No two pages have the same.
func get_key() -> String:
	return document.path


## The file has been moved or renamed.
func follow_file(path: String) -> void:
	document.path = path


## What closing the page would lose besides its document's changes, as a sentence; or nothing.
func get_loss() -> String:
	return ""
