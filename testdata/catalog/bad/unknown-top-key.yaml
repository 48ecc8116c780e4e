# did you mean `changes`?
format: 1
chagnes: [] # here
