"""The screens of Any dice."""
