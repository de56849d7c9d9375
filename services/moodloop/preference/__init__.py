"""The preference service: sessions, the taste learned from them, and the next round."""
