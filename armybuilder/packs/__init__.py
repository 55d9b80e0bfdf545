"""Rule packs: a club's house rules, which anyone can write and any army can follow."""
