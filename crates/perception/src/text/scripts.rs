//! The scripts that can be read, each with the model that PaddlePaddle publishes for it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub(super) const NETWORK: &str = "inference.onnx";
pub(super) const SETTINGS: &str = "inference.yml";

#[derive(Debug, PartialEq)]
pub struct Script {
    pub name: &'static str,
    blocks: &'static [RangeInclusive<char>],
    pub(super) is_right_to_left: bool,
    pub(super) repository: &'static str,
    pub(super) revision: &'static str,
    pub(super) files: [Pinned; 2],
}

#[derive(Debug, PartialEq)]
pub(super) struct Pinned {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

impl Script {
    /// Its model also reads Chinese and Japanese.
    pub const USUAL: &'static Self = &SCRIPTS[0];

    /// The one whose model should read `text`. Each model also reads English.
    pub(crate) fn of(text: &str) -> &'static Self {
        SCRIPTS.iter().find(|script| script.first_letter(text).is_some()).unwrap_or(Self::USUAL)
    }

    pub(super) fn first_letter(&self, text: &str) -> Option<char> {
        let is_own =
            |sign: &char| sign.is_alphabetic() && self.blocks.iter().any(|block| block.contains(sign));
        // A lone Greek letter is a unit or a sign, which the usual model has.
        let is_word = self.name != "greek"
            || text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_own(&a) && is_own(&b));
        text.chars().find(is_own).filter(|_| is_word)
    }

    /// The usual model is in `folder` itself.
    pub fn folder_in(&self, folder: &Path) -> PathBuf {
        if self == Self::USUAL { folder.into() } else { folder.join(self.name) }
    }

    pub(super) fn is_in(&self, folder: &Path) -> bool {
        self.files.iter().all(|file| self.folder_in(folder).join(file.name).is_file())
    }

    /// The command that downloads its model.
    pub(super) fn command(&self) -> String {
        let option = if self == Self::USUAL { String::new() } else { format!(" --script {}", self.name) };
        format!("tapsight model get-text{option}")
    }
}

pub static SCRIPTS: [Script; 7] = [
    Script {
        name: "latin",
        blocks: &[],
        is_right_to_left: false,
        repository: "PP-OCRv6_small_rec_onnx",
        revision: "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
        files: [
            Pinned {
                name: SETTINGS,
                bytes: 150_579,
                sha256: "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1",
            },
            Pinned {
                name: NETWORK,
                bytes: 21_159_378,
                sha256: "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634",
            },
        ],
    },
    Script {
        name: "arabic",
        blocks: &['\u{600}'..='\u{6FF}', '\u{750}'..='\u{77F}'],
        is_right_to_left: true,
        repository: "arabic_PP-OCRv5_mobile_rec_onnx",
        revision: "14aaedcd75825982689ecf5cd64ab33ee083215a",
        files: [
            Pinned {
                name: SETTINGS,
                bytes: 6_165,
                sha256: "21368419e6c016c31db55d316d59e11c128e1913e6e6fe10287084710043d3a6",
            },
            Pinned {
                name: NETWORK,
                bytes: 7_998_947,
                sha256: "799113ebf267fbe742deb99eb36e8d42c9ddc5291ceacf92add41b4d52a59110",
            },
        ],
    },
    Script {
        name: "cyrillic",
        blocks: &['\u{400}'..='\u{52F}'],
        is_right_to_left: false,
        repository: "cyrillic_PP-OCRv5_mobile_rec_onnx",
        revision: "2cef88145434beb8afa9dd82d77d799eb1ad7b29",
        files: [
            Pinned {
                name: SETTINGS,
                bytes: 6_991,
                sha256: "5c76cc91fa98410178a09f498db10050d0ec1634a660053d3005ab7be581f501",
            },
            Pinned {
                name: NETWORK,
                bytes: 8_048_799,
                sha256: "5371ee1ddaa7983cc62d0818d99e982b6804638c85e4f960d59a574094e172e5",
            },
        ],
    },
    Script {
        name: "devanagari",
        blocks: &['\u{900}'..='\u{97F}'],
        is_right_to_left: false,
        repository: "devanagari_PP-OCRv5_mobile_rec_onnx",
        revision: "251aec19e36739540d35e2cc943f6aa7503b98e5",
        files: [
            Pinned {
                name: SETTINGS,
                bytes: 5_027,
                sha256: "9bd172dd26440c8ce94d1cde5d5baea6aefdc7cf3c5c8492e0beedef656d4e54",
            },
            Pinned {
                name: NETWORK,
                bytes: 7_912_311,
                sha256: "cb789212ce96c69d3e74728ae4309d179281d68cb3945d0616b67cafab41c986",
            },
        ],
    },
    Script {
        name: "greek",
        blocks: &['\u{370}'..='\u{3FF}'],
        is_right_to_left: false,
        repository: "el_PP-OCRv5_mobile_rec_onnx",
        revision: "8152b89d2ee0e1d4c92decab75fe75e5e3d836b6",
        files: [
            Pinned {
                name: SETTINGS,
                bytes: 3_317,
                sha256: "17d85b2fe2d2f24cd4ab07bcbc33e0c126859b956ced36e281dc65e2d0c1f0bf",
            },
            Pinned {
                name: NETWORK,
                bytes: 7_808_735,
                sha256: "2acf17fcaea2bc81b878e311e6263b8885f48bb03796f75f9f30ed3242bbaa6d",
            },
        ],
    },
    Script {
        name: "korean",
        blocks: &['\u{1100}'..='\u{11FF}', '\u{AC00}'..='\u{D7A3}'],
        is_right_to_left: false,
        repository: "korean_PP-OCRv5_mobile_rec_onnx",
        revision: "5c6f574b8e2230adf4287b33e736d71b9fabd28e",
        files: [
            Pinned {
                name: SETTINGS,
                bytes: 96_039,
                sha256: "f757fa1c40e99edcf27e9cce879b93eb2a51fa46f5ef39095689b8c37dd75998",
            },
            Pinned {
                name: NETWORK,
                bytes: 13_418_787,
                sha256: "92f0b7785e64fc9090106a241cf4c1eb97472824558272751b88a2a4476d3a08",
            },
        ],
    },
    Script {
        name: "thai",
        blocks: &['\u{E00}'..='\u{E7F}'],
        is_right_to_left: false,
        repository: "th_PP-OCRv5_mobile_rec_onnx",
        revision: "1d4adbbafb1034a2fd6618498575b81ea7b69f69",
        files: [
            Pinned {
                name: SETTINGS,
                bytes: 4_667,
                sha256: "f6ba7fefc38ca1ff398ddafa75d67d16e0b3757c4e6c833adffee98a981766c9",
            },
            Pinned {
                name: NETWORK,
                bytes: 7_891_015,
                sha256: "27618be66018f8598ac0a526a593f9f1cebf794e7eded93428e8fb016e537f5f",
            },
        ],
    },
];
