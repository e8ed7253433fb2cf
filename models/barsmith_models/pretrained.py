"""Other people's models, which are downloaded and not shipped."""

from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class PretrainedModel:
    repository: str
    revision: str
    files: tuple[str, ...]
    dimensions: int
    licence: str

    @property
    def folder(self) -> Path:
        return platformdirs.user_cache_path("barsmith") / self.repository / self.revision

    def is_downloaded(self) -> bool:
        return all((self.folder / name).is_file() for name in self.files)

    def download(self) -> Path:
        if not self.is_downloaded():
            from huggingface_hub import hf_hub_download  # slow to import, and needed once

            for name in self.files:
                hf_hub_download(
                    self.repository, name, revision=self.revision, local_dir=self.folder
                )
        return self.folder
