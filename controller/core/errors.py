from config.errors import UserError as UserError
