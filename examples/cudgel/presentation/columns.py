"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns

COLUMNS = Columns(example={"Name": "Pot boy", "Might": "0", "Stamina": "4"}, needed=("Might", "Stamina"))
