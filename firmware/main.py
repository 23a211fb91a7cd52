from pyramid_device.startup import start

start()
