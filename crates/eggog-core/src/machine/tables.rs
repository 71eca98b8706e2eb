//! Decoding done at compile time.

use crate::{Address, Condition, Extended, Instruction, Model, Register};

/// Everything that follows from a byte alone, for one family of models.
pub struct Tables {
    pub instruction: [Instruction; 256],
    pub usual: [Usual; 256],
    /// For each address, the cell that it reads and the address after it.
    pub step: [u8; 256],
    pub next: [Address; 256],
    /// The step of each plain address on the main branch, and the plain address of each step.
    pub main_step: [u8; 256],
    pub address: [Address; 256],
    /// The register that a pointer ending in this byte reaches.
    pub register: [Register; 256],
}

impl Tables {
    pub const OFF_MAIN: u8 = u8::MAX;

    const fn new(model: Model, jammed: bool) -> Self {
        let mut tables = Self {
            instruction: [Instruction::Nop; 256],
            usual: [Usual::No; 256],
            step: [0; 256],
            next: [Address(0); 256],
            main_step: [Self::OFF_MAIN; 256],
            address: [Address(0); 256],
            register: [Register::ALL[0]; 256],
        };
        let mut byte = 0;
        while byte < 256 {
            tables.instruction[byte] = match byte {
                0x10..=0x25 if jammed => Instruction::Error,
                _ => Instruction::decode(byte as u8, model),
            };
            tables.usual[byte] = Usual::of(byte as u8, tables.instruction[byte], model);
            tables.step[byte] = Address(byte as u8).step(model) as u8;
            tables.next[byte] = Address(byte as u8).next();
            tables.register[byte] = Address(byte as u8).register(model);
            if let Some(address) = Address::of_step(byte) {
                tables.address[byte] = address;
                if byte < model.steps() {
                    tables.main_step[address.0 as usize] = byte as u8;
                }
            }
            byte += 1;
        }
        tables
    }

    /// While the arithmetic processor is `jammed`, every operation that needs it times out.
    pub fn of(model: Model, jammed: bool) -> &'static Self {
        static TABLES: [[Tables; 2]; 2] = [
            [
                Tables::new(Model::Mk54, false),
                Tables::new(Model::Mk54, true),
            ],
            [
                Tables::new(Model::Mk61, false),
                Tables::new(Model::Mk61, true),
            ],
        ];
        &TABLES[usize::from(model.is_extended())][usize::from(jammed)]
    }
}

/// The instructions that have a [short cut](super::quick). The register is the opcode's last digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usual {
    Digit,
    Clear,
    Enter,
    ChangeSign,
    Add,
    Subtract,
    Multiply,
    Divide,
    Square,
    Root,
    Swap,
    Abs,
    Store,
    Recall,
    IndirectStore,
    IndirectRecall,
    Jump,
    UnlessZero,
    UnlessNonZero,
    UnlessNegative,
    UnlessNonNegative,
    Loop,
    Call,
    Return,
    IndirectJump,
    IndirectJumpUnless,
    IndirectCall,
    No,
}

impl Usual {
    const fn of(opcode: u8, instruction: Instruction, model: Model) -> Self {
        use Instruction as I;
        match instruction {
            I::Digit(_) => Self::Digit,
            I::Clear => Self::Clear,
            I::Enter => Self::Enter,
            I::ChangeSign => Self::ChangeSign,
            I::Add => Self::Add,
            I::Subtract => Self::Subtract,
            I::Multiply => Self::Multiply,
            I::Divide => Self::Divide,
            I::Square => Self::Square,
            I::Root => Self::Root,
            I::Swap => Self::Swap,
            I::Extended(Extended::Abs) => Self::Abs,
            I::Jump => Self::Jump,
            I::JumpUnless(Condition::Zero) => Self::UnlessZero,
            I::JumpUnless(Condition::NonZero) => Self::UnlessNonZero,
            I::JumpUnless(Condition::Negative) => Self::UnlessNegative,
            I::JumpUnless(Condition::NonNegative) => Self::UnlessNonNegative,
            I::Loop(_) => Self::Loop,
            I::Call => Self::Call,
            I::Return => Self::Return,
            _ if opcode as usize & 15 >= model.registers() => Self::No,
            I::Store(_) => Self::Store,
            I::Recall(_) => Self::Recall,
            I::IndirectStore(_) => Self::IndirectStore,
            I::IndirectRecall(_) => Self::IndirectRecall,
            I::IndirectJump(_) => Self::IndirectJump,
            I::IndirectJumpUnless(..) => Self::IndirectJumpUnless,
            I::IndirectCall(_) => Self::IndirectCall,
            _ => Self::No,
        }
    }
}
