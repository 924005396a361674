"""How a dataset's adapter is tuned."""

from typing import Literal

from pydantic import BaseModel, Field

from agent.understanding.model.names import ENGLISH, MULTILINGUAL

INSTRUCTION = (
    "Classify the request as current policy, key drivers, causal effect, what if, best plan or "
    "other, and mark its filters and numbers."
)
RATES = {"lora": 6e-4, "prompt_tuning": 3e-2}


class ModelConfig(BaseModel, frozen=True, extra="forbid"):
    encoder: str = Field(ENGLISH, description=f"For Spanish, German or French: {MULTILINGUAL}")
    method: Literal["lora", "prompt_tuning"] = Field("lora", description="lora or prompt_tuning")
    epochs: int = Field(1, ge=1, le=100, description="Passes over the training file")
    learning_rate: float | None = Field(None, gt=0, description="null: the method's usual rate")
    rank: int = Field(8, ge=1, le=256, description="lora: the size of each update")
    virtual_tokens: int = Field(8, ge=1, le=100, description="prompt_tuning: the prompt's length")
    initial_text: str | None = Field(
        INSTRUCTION, min_length=1, description="prompt_tuning: where it starts; null for at random"
    )

    @property
    def rate(self) -> float:
        return self.learning_rate or RATES[self.method]
