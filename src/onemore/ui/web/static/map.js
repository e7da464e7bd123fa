// Panning and zooming a map.

export {};
