from config.errors import UserError

VisionError = UserError
