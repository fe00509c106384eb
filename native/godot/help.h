/// The help that the editor shows for native classes.
#ifndef WITS_GODOT_HELP_H
#define WITS_GODOT_HELP_H

#include "binding.h"

/// Only an editor has the function that this asks for.
void register_help(GdInterfaceGetProcAddress get_address, const NativeClass *native_class);

#endif
