"""The pages of army books: the shelf, the library, editions, units from a book and to one, and Finish my army."""
