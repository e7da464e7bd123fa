"""Maps: reading one from a picture, a PDF's page or Watabou's export; storing it; drawing it."""
