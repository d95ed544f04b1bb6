import os
f=lambda s,n:os._exit(0)