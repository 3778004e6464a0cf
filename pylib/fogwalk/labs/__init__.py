"""One package per tab: settings, training, scene and challenges."""
